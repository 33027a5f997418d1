# frozen_string_literal: true

require_relative "../text/captions"
require_relative "field"

module Roundhouse
  module Runtime
    module Forms
      # `label`. Its text is Rails' to translate.
      module Labels
        class Label < Field
          # The text that was written, if Rails would write the same when given it.
          attr_reader :text #: String?

          #: (untyped) ?{ (untyped) -> untyped } -> untyped
          def render(content, &block)
            @content = content
            attributes = @options.stringify_keys
            choice = attributes.delete("value")
            return tag.render(&block) if disputed?(attributes, choice)

            identify_choice(choice, attributes, "for")
            attributes.delete("name")
            attributes.delete("namespace")
            text = content_for(choice, &block)
            attributes["for"].blank? # Rails asks, and it raises for invalid text.
            text ||= attributes["for"].to_s.humanize
            @text = (text if @given && String === text && Native.plain?(text) && text.present?)
            with_errors(@view.content_tag(:label, text, attributes))
          end

          private

          # Rails versions differ on these.
          #: (Hash[String, untyped], untyped) -> untyped
          def disputed?(attributes, choice)
            attributes.key?("name") || (attributes.key?("for") && (!attributes["for"] || attributes["namespace"] || !choice.nil?))
          end

          #: (untyped) ?{ (untyped) -> untyped } -> untyped
          def content_for(choice, &block)
            return @view.capture(::ActionView::Helpers::Tags::Label::LabelBuilder.new(@view, @object_name.to_s.dup, @method, @object, choice), &block) if block_given?
            return @answer unless UNASKED.equal?(@answer)

            @content.present? ? @content.to_s : Text::Captions.for_label(@view, @object_name.to_s, @method, @object, choice)
          end

          #: (Hash[Symbol, untyped]) -> untyped
          def new_tag(options) = @kind.tag_class.new(@object_name, @method, @view, @content, options)
        end

        module FormHelper
          #: (untyped, untyped, ?untyped, ?untyped) ?{ (untyped) -> untyped } -> untyped
          def label(object_name, method, content = nil, options = nil, &block)
            options ||= {}
            names = LABEL.names(self, object_name, method, options)
            return _roundhouse_stock_label(object_name, method, content, options, &block) unless names

            if content.is_a?(Hash)
              options.merge!(content)
              content = nil
            end
            field = Label.new(LABEL, self, names, object_name, method, options)
            html = field.render(content, &block)
            field.text ? field.verified(html) { |given| _roundhouse_stock_label(object_name, method, field.text, given) } : html
          end
        end

        PATH = Linker::FastPath.new(:labels) #: Linker::FastPath
        PATH.replaces HELPER, with: FormHelper
        PATH.assumptions.replaces "#{TAGS}::Label::LabelBuilder", :initialize

        LABEL = Kind.new(PATH, Kind.use_in(PATH), "Label", {"#{TAGS}::Label" => %i[initialize render render_component], TAG_HELPER => %i[label_tag]})
      end
    end
  end
end
