# frozen_string_literal: true

require_relative "labels"
require_relative "text_input"

module Roundhouse
  module Runtime
    module Forms
      # One run of a folded field: the answers for its holes.
      #
      # Only after the app's object has answered is it known that the answer fits its hole, and that the attribute has no errors.
      # Otherwise the specialised definition finishes the field, and is told the answers so that the object is not asked twice.
      class FoldedCall
        # @rbs @helper: FoldedHelper
        # @rbs @view: untyped
        # @rbs @names: Names
        # @rbs @object_name: untyped
        # @rbs @method: String | Symbol
        # @rbs @object: untyped
        # @rbs @defaults: Hash[untyped, untyped]
        # @rbs @answer: untyped

        #: (FoldedHelper, untyped, Names, untyped, String | Symbol, untyped, Hash[untyped, untyped]) -> void
        def initialize(helper, view, names, object_name, method, object, defaults)
          @helper, @view, @names, @object_name, @method, @defaults = helper, view, names, object_name, method, defaults
          @object = object || names.object_in(view)
          @answer = Field::UNASKED
        end

        #: () -> String
        def name = @names.name

        #: () -> String
        def id = @names.id

        # The block gives the call's arguments after the attribute.
        #: (String?) { () -> Array[untyped] } -> untyped
        def finish(html)
          invalid = html && @helper.sort != :hidden && Field.invalid?(@object, @names.attribute)
          return in_general(yield, invalid) if invalid || !html
          return html unless repeatable?

          BuilderCalls::PATH.verified(html) do
            answers = Field::Answers.new(@names.attribute, [@answer]) if @object
            ::ActionView::Helpers::FormBuilder.new(@object_name, answers, @view, @defaults.dup).public_send(@helper.name, @method, *yield)
          end
        end

        private

        #: () -> bool
        def repeatable? = true

        #: (untyped, Hash[untyped, untyped]?, boolish) -> untyped
        def field(field_class, options, invalid)
          options = @defaults.merge(options || {}, {object: @object})
          field_class.new(@helper.kind, @view, @names, @object_name, @method, options).knowing(@answer, invalid)
        end
      end

      class FoldedInput < FoldedCall
        #: () -> untyped
        def value = @answer = Values.typed(@object, @names, @defaults[:allow_method_names_outside_object])

        private

        #: (Array[untyped], boolish) -> untyped
        def in_general(arguments, invalid) = field(TextInput, arguments.first, invalid).public_send(@helper.sort)
      end

      class FoldedLabel < FoldedCall
        #: () -> untyped
        def caption = @answer = Text::Captions.for_label(@view, @object_name.to_s, +@names.attribute, @object, nil)

        private

        # Rails would translate again if it were given a blank caption.
        #: () -> bool
        def repeatable? = !@answer.blank?

        #: (Array[untyped], boolish) -> untyped
        def in_general(arguments, invalid)
          text, options = arguments
          field(Labels::Label, options, invalid).render((text if Field::UNASKED.equal?(@answer)))
        end
      end

      class FoldedSubmit
        # @rbs @builder: untyped
        # @rbs @view: untyped
        # @rbs @fits: bool

        #: (untyped, untyped) -> void
        def initialize(builder, view)
          @builder, @view, @fits = builder, view, true
        end

        # Builders override it.
        #: () -> untyped
        def caption = @builder.__send__(:submit_default_value).tap { |text| @fits = String === text }

        #: (String?) { () -> Array[untyped] } -> untyped
        def finish(html)
          (html && @fits) ? BuilderCalls::PATH.verified(html) { @view.submit_tag(*yield) } : @view.submit_tag(*yield)
        end
      end
    end
  end
end
