# frozen_string_literal: true

require_relative "../rails_version"
require_relative "parameters/copies"
require_relative "parameters/field_names"
require_relative "parameters/form_bodies"
require_relative "parameters/lists"
require_relative "parameters/rack_field_names"
require_relative "parameters/sources"
require_relative "parameters/typed_writes"

module Roundhouse
  module Runtime
    add Parameters::Lists, Parameters::Sources, Parameters::Copies, Parameters::RackFieldNames, Parameters::FormBodies
    add Parameters::FieldNames, needs: "ActionDispatch::ParamBuilder"
    add Parameters::TypedWrites, needs: "ActiveRecord"
  end
end
