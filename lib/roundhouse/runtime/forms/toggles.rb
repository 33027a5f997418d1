# frozen_string_literal: true

require_relative "field"

module Roundhouse
  module Runtime
    module Forms
      # A field that is either checked or not.
      class Toggle < Field
        private

        #: (String) -> Hash[String, untyped]
        def attributes_for(type)
          attributes = @options.stringify_keys
          attributes["type"] = type
          attributes["value"] = @choice
          attributes["checked"] = "checked" if attributes.key?("checked") ? forced?(attributes.delete("checked")) : checked?(value)
          attributes
        end

        #: (untyped) -> untyped
        def forced?(checked) = checked == true || checked == "checked"
      end

      class RadioButton < Toggle
        #: (untyped) -> untyped
        def render(choice)
          @choice = choice
          attributes = attributes_for("radio")
          identify_choice(choice, attributes)
          input(attributes)
        end

        private

        #: (untyped) -> untyped
        def checked?(value) = value.to_s == @choice.to_s

        #: (Hash[Symbol, untyped]) -> untyped
        def new_tag(options) = @kind.tag_class.new(@object_name, @method, @view, @choice, options)
      end

      class Checkbox < Toggle
        #: (untyped, untyped) -> untyped
        def render(checked, unchecked)
          @choice, @unchecked = checked, unchecked
          attributes = attributes_for("checkbox")
          if attributes["multiple"]
            identify_choice(checked, attributes)
            attributes.delete("multiple")
          else
            identify(attributes)
          end
          with_hidden = attributes.delete("include_hidden") { true }
          checkbox = input(attributes)
          with_hidden ? hidden_field(attributes) + checkbox : checkbox
        end

        private

        #: (untyped) -> untyped
        def checked?(value)
          case value
          when true, false then value == !!@choice
          when nil then false
          when String then value == @choice
          else value.respond_to?(:include?) ? value.include?(@choice) : value.to_i == @choice.to_i
          end
        end

        # What the browser sends when the box is not checked.
        #: (Hash[String, untyped]) -> untyped
        def hidden_field(checkbox)
          return "".html_safe unless @unchecked

          attributes = checkbox.slice("name", "disabled", "form")
          attributes["type"] = "hidden"
          attributes["value"] = @unchecked
          attributes["autocomplete"] = "off" unless RailsVersion.hidden_fields_without_autocomplete?
          @view.tag("input", attributes)
        end

        #: (Hash[Symbol, untyped]) -> untyped
        def new_tag(options) = @kind.tag_class.new(@object_name, @method, @view, @choice, @unchecked, options)
      end
    end
  end
end
