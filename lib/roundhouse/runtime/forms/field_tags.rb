# frozen_string_literal: true

require_relative "../view/links"
require_relative "kind"

module Roundhouse
  module Runtime
    # What a folded `text_field_tag` or one of its kin rests on. A call that is not folded runs Rails' own, which ends in the specialised `tag`.
    module FieldTags
      TYPES = %w[color date datetime datetime_local email hidden month number password phone range search telephone text time url week].freeze

      PATH = Linker::FastPath.new(:field_tags) #: Linker::FastPath
      Tags.use_in(PATH)
      PATH.assumptions.include Links::OPTIONS

      VIEW = PATH.guard(Forms::MARKUP.merge(Forms::TAG_HELPER => %i[text_field_tag number_field_tag sanitize_to_id])) #: Linker::Guard
      PATH.folds Forms::TAG_HELPER, TYPES.map { |type| :"#{type}_field_tag" }, view: VIEW

      # A fold holds the number that it was recorded under.
      #: (untyped) -> Integer
      def self.settings(_view) = RailsVersion.hidden_fields_without_autocomplete? ? 1 : 0
    end
  end
end
