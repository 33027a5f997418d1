# frozen_string_literal: true

require_relative "../view/links"
require_relative "fields"
require_relative "folded_helper"
require_relative "form_tags"
require_relative "labels"

module Roundhouse
  module Runtime
    # What a folded `form.text_field`, `form.label` or `form.submit` rests on. The site holds the markup, and none of the builder's
    # or the view's helpers is called.
    module BuilderCalls
      PATH = Linker::FastPath.new(:builder_calls) #: Linker::FastPath
      Tags.use_in(PATH)
      PATH.assumptions.include Links::OPTIONS
      PATH.assumptions.skips "Hash", :reverse_merge!

      fields = Forms::Fields
      textareas = RailsVersion.one_word_fields? ? {textarea: :textarea, text_area: :textarea} : {text_area: :text_area}
      inputs = {
        text_field: [fields::TEXT, :text], email_field: [fields::EMAIL, :text], url_field: [fields::URL, :text],
        telephone_field: [fields::TELEPHONE, :text], phone_field: [fields::TELEPHONE, :text], search_field: [fields::SEARCH, :search],
        password_field: [fields::PASSWORD, :password], hidden_field: [fields::HIDDEN, :hidden],
        number_field: [fields::NUMBER, :number], range_field: [fields::RANGE, :number]
      } #: Hash[Symbol, [Forms::Kind, Symbol]]
      inputs.each_value { |kind, _| PATH.assumptions.skips "#{kind.class_name}.", :field_type }

      HELPERS = [
        *inputs.map { |name, (kind, sort)| Forms::FoldedHelper.new(PATH, name, Forms::FoldedInput, kind:, sort:) },
        *textareas.map { |name, on_view| Forms::FoldedHelper.new(PATH, name, Forms::FoldedInput, kind: fields::TEXTAREA, sort: :textarea, on_view:) },
        Forms::FoldedHelper.new(PATH, :label, Forms::FoldedLabel, kind: Forms::Labels::LABEL),
        Forms::FoldedSubmitHelper.new(PATH)
      ].to_h { |helper| [helper.name, helper] }.freeze #: Hash[Symbol, untyped]

      # One statement writes them all, so a digest cannot tell when one is made an alias of another.
      generated = [:text_field, *Forms::GENERATED] & HELPERS.keys
      PATH.assumptions.expects("a builder's fields are Rails' own", watching: {Forms::BUILDER => generated}) do
        methods = generated.map { |name| Linker::Definition.own(::ActionView::Helpers::FormBuilder, name) }
        methods.map { |method| method&.original_name } == generated.map { |name| textareas.fetch(name, name) } &&
          methods.map { |method| method&.source_location&.first }.uniq.one?
      end

      #: (Symbol) -> untyped
      def self.helper(name) = HELPERS.fetch(name)

      # The settings that shape a field's markup, one to a bit. A fold holds the number that it was recorded under.
      #: (untyped) -> Integer
      def self.settings(_view)
        (RailsVersion.hidden_fields_without_autocomplete? ? 1 : 0) | (::ActionView::Base.automatically_disable_submit_tag ? 2 : 0)
      end

      # Rails writes such a label or placeholder as it is given, and translates any other.
      #: (untyped) -> bool
      def self.text?(value) = Native.plain?(value) && value.is_a?(String) && value.match?(/[^[:space:]]/)
    end
  end
end
