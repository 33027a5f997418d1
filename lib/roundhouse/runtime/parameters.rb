# frozen_string_literal: true

require_relative "../rails_version"
require_relative "parameters/copies"
require_relative "parameters/field_names"
require_relative "parameters/lists"

module Roundhouse
  module Runtime
    add Parameters::Lists, Parameters::Copies
    add Parameters::FieldNames, needs: "ActionDispatch::ParamBuilder"
  end
end
