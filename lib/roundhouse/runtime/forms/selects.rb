# frozen_string_literal: true

require_relative "field"
require_relative "select_options"

module Roundhouse
  module Runtime
    module Forms
      # `select` and `collection_select`. As in Rails, the options are not made by the view, so its overrides play no part.
      module Selects
        class Select < Field
          # Rails also takes these among a select's own options.
          ATTRIBUTES = %i[required multiple size].freeze

          #: (untyped, Hash[untyped, untyped]) -> untyped
          def of_choices(choices, html_options)
            @arguments, @html_options = [choices], html_options
            marks = {selected: @options.fetch(:selected) { value.nil? ? "" : value }, disabled: @options[:disabled]}
            rails = @kind.specimen
            around(grouped?(choices) ? rails.grouped_options_for_select(choices, marks) : rails.options_for_select(choices, marks))
          end

          #: (untyped, untyped, untyped, Hash[untyped, untyped]) -> untyped
          def of_collection(collection, value_method, text_method, html_options)
            @arguments, @html_options = [collection, value_method, text_method], html_options
            marks = {selected: @options.fetch(:selected) { value }, disabled: @options[:disabled]}
            around(@kind.specimen.options_from_collection_for_select(collection, value_method, text_method, marks))
          end

          private

          #: (untyped) -> bool
          def grouped?(choices)
            first = choices.first unless String === choices
            Array === first && Array === first[1]
          end

          #: (untyped) -> untyped
          def around(option_tags)
            options, attributes = @options, @html_options.stringify_keys
            ATTRIBUTES.each { |key| attributes[key.name] = options.delete(key) if options.key?(key) && !attributes.key?(key.name) }
            identify(attributes)
            require_blank if by_rails(:placeholder_required?, attributes)

            content = @kind.specimen.__send__(:add_options, option_tags, options, options.fetch(:selected) { value })
            select = with_errors(@view.content_tag("select", content, attributes))
            (attributes["multiple"] && options.fetch(:include_hidden, true)) ? hidden_field(attributes) + select : select
          end

          #: () -> void
          def require_blank
            raise ArgumentError, "include_blank cannot be false for a required field." if @options[:include_blank] == false

            @options[:include_blank] ||= true unless @options[:prompt]
          end

          # Rails looks for the type under a string, so it takes this field for one that shows errors.
          #: (Hash[String, untyped]) -> untyped
          def hidden_field(select)
            attributes = {disabled: select["disabled"], name: select["name"], type: "hidden", value: ""}
            attributes[:autocomplete] = "off" unless RailsVersion.hidden_fields_without_autocomplete?
            with_errors(@view.tag("input", attributes))
          end

          #: (Hash[Symbol, untyped]) -> untyped
          def new_tag(options) = @kind.tag_class.new(@object_name, @method, @view, *@arguments, options, @html_options)
        end

        module FormOptionsHelper
          #: (untyped, untyped, ?untyped, ?untyped, ?untyped) ?{ () -> untyped } -> untyped
          def select(object_name, method, choices = nil, options = {}, html_options = {}, &block)
            field = Select.for(SELECT, self, object_name, method, options) if !block && Selects.plain?(choices)
            return _roundhouse_stock_select(object_name, method, choices, options, html_options, &block) unless field

            field.verified(field.of_choices(choices, html_options)) { |given| _roundhouse_stock_select(object_name, method, choices, given, html_options) }
          end

          #: (untyped, untyped, untyped, untyped, untyped, ?untyped, ?untyped) -> untyped
          def collection_select(object_name, method, collection, value_method, text_method, options = {}, html_options = {})
            field = Select.for(COLLECTION, self, object_name, method, options)
            return _roundhouse_stock_collection_select(object_name, method, collection, value_method, text_method, options, html_options) unless field

            html = field.of_collection(collection, value_method, text_method, html_options)
            return html if Enumerator === collection # It may not give the same items twice.

            field.verified(html) do |given|
              _roundhouse_stock_collection_select(object_name, method, collection, value_method, text_method, given, html_options)
            end
          end
        end

        PATH = Linker::FastPath.new(:selects) #: Linker::FastPath
        PATH.replaces OPTIONS_HELPER, with: FormOptionsHelper
        PATH.assumptions.skips "Array", :second

        # These run on a specimen, where a patch would find none of a field's state.
        SHARED = {
          "#{TAGS}::SelectRenderer" => %i[select_content_tag placeholder_required? add_options],
          OPTIONS_HELPER => SelectOptions::STEPS + %i[
            options_for_select grouped_options_for_select options_from_collection_for_select extract_values_from_collection
            value_for_collection prompt_text
          ]
        }.freeze

        VIEW = Kind.use_in(PATH)
        SELECT = Kind.new(PATH, VIEW, "Select", SHARED, {"#{TAGS}::Select" => %i[initialize render grouped_choices?]})
        COLLECTION = Kind.new(PATH, VIEW, "CollectionSelect", SHARED, {"#{TAGS}::CollectionSelect" => %i[initialize render]})

        # Whether every Rails tells groups from options alike, and without running the app's code.
        #: (untyped) -> bool
        def self.plain?(choices)
          klass = Native.class_of(choices)
          return klass.equal?(Hash) || (String === choices && Native.plain?(choices)) unless klass.equal?(Array)

          first = choices.first
          Native.class_of(first).equal?(Array) || Native.plain?(first)
        end
      end
    end
  end
end
