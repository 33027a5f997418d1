# frozen_string_literal: true

require_relative "../rails_version"
require_relative "parameters/copies"
require_relative "parameters/field_names"
require_relative "parameters/form_bodies"
require_relative "parameters/lists"
require_relative "parameters/rack_field_names"

module Roundhouse
  module Runtime
    add Parameters::Lists, Parameters::Copies, Parameters::RackFieldNames, Parameters::FormBodies
    add Parameters::FieldNames, needs: "ActionDispatch::ParamBuilder"
  end
end
