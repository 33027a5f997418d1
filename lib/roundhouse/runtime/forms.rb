# frozen_string_literal: true

require_relative "forms/builder_calls"
require_relative "forms/field_tags"
require_relative "forms/fields"
require_relative "forms/form_tags"
require_relative "forms/labels"
require_relative "forms/selects"

module Roundhouse
  module Runtime
    add Forms::FormTags, Forms::Fields, Forms::Values, Forms::Labels, Forms::Selects, Forms::SelectOptions
    add BuilderCalls, FieldTags
  end
end
