# frozen_string_literal: true

require_relative "field"

module Roundhouse
  module Runtime
    module Forms
      # A field that is typed into. Each public method writes one sort.
      class TextInput < Field
        # A placeholder that needs translating, and a format for times, are left to Rails.
        #: (Kind, untyped, untyped, untyped, untyped) -> untyped
        def self.for(kind, view, object_name, method, options)
          names = kind.names(view, object_name, method, options)
          return if !names || options.key?(:include_seconds)

          placeholder = options[:placeholder]
          new(kind, view, names, object_name, method, options) if !placeholder || (String === placeholder && Native.plain?(placeholder))
        end

        #: () -> untyped
        def text
          attributes = @options.stringify_keys
          type = @kind.tag_class.field_type
          attributes["size"] = attributes["maxlength"] unless attributes.key?("size")
          attributes["type"] ||= type
          attributes["value"] = typed_value unless type == "file" || attributes.key?("value")
          identify(attributes)
          input(attributes)
        end

        #: () -> untyped
        def textarea
          attributes = @options.stringify_keys
          identify(attributes)
          size = attributes.delete("size")
          attributes["cols"], attributes["rows"] = size.split("x") if size.respond_to?(:split)
          with_errors(@view.content_tag("textarea", attributes.delete("value") { typed_value }, attributes))
        end

        #: () -> untyped
        def password = text_with({value: nil}.merge!(@options))

        #: () -> untyped
        def hidden
          if !RailsVersion.hidden_fields_default_autocomplete?
            @options[:autocomplete] = "off"
          elsif !RailsVersion.hidden_fields_without_autocomplete?
            @options.reverse_merge!(autocomplete: "off")
          end
          text
        end

        #: () -> untyped
        def number
          options = @options.stringify_keys
          range = options.delete("in") || options.delete("within")
          options.update("min" => range.min, "max" => range.max) if range
          text_with(options)
        end

        #: () -> untyped
        def color
          options = @options.stringify_keys
          options["value"] ||= by_rails(:validate_color_string, value)
          text_with(options)
        end

        #: () -> untyped
        def search
          options = @options.stringify_keys
          (options["autosave"] || options["onsearch"]) ? tag.render : text_with(options)
        end

        # Rails versions differ on a value that is given.
        #: () -> untyped
        def moment
          options = @options.stringify_keys
          return tag.render if options.key?("value")

          options["value"] = by_rails(:datetime_value, value)
          options["min"] = by_rails(:format_datetime, by_rails(:parse_datetime, options["min"]))
          options["max"] = by_rails(:format_datetime, by_rails(:parse_datetime, options["max"]))
          text_with(options)
        end

        # Rails names a file field twice, to put a hidden field before one that takes several files.
        #: () -> untyped
        def file
          return tag.render if @options[:accept].is_a?(Array) || @options.stringify_keys.values_at("multiple", "index", "namespace").any?

          @options.delete(:include_hidden)
          text
        end

        private

        #: (Hash[untyped, untyped]) -> untyped
        def text_with(options)
          @options = options
          text
        end
      end
    end
  end
end
