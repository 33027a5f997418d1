# frozen_string_literal: true

require_relative "escaping"

module Roundhouse
  module Runtime
    # `tag`, `content_tag` and `class_names`, and through them the markup of every other helper.
    module Tags
      HELPER = "ActionView::Helpers::TagHelper"
      BUILDER = "#{HELPER}::TagBuilder".freeze

      # Under `data:`, Rails writes these with `to_json`.
      JSON_SCALARS = %w[Integer TrueClass FalseClass].freeze

      # The `tag.NAME` calls that are folded. Others reach the specialised definitions.
      ELEMENTS = %i[
        a abbr address article aside b blockquote br button caption code dd details dialog div dl dt em fieldset
        figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr i iframe img input kbd label legend li link main mark
        meta nav ol option p path pre script section select small span strong style sub summary sup table tbody td
        template textarea tfoot th thead time title tr u ul
      ].freeze

      module TagHelper
        #: (?untyped, ?untyped, ?untyped, ?untyped) -> untyped
        def tag(name = nil, options = nil, open = false, escape = true)
          return tag_builder if name.nil?

          html = Native.void_element(name, options, open ? ">" : " />") if escape && VIEW.covers?(self)
          PATH.verified(html) { _roundhouse_stock_tag(name, options, open) } || _roundhouse_stock_tag(name, options, open, escape)
        end

        #: (untyped, ?untyped, ?untyped, ?untyped) ?{ () -> untyped } -> untyped
        def content_tag(name, content = nil, options = nil, escape = true, &block)
          if !escape || !VIEW.covers?(self) || (block_given? && !Native.tag_name?(name))
            return _roundhouse_stock_content_tag(name, content, options, escape, &block)
          end

          if block_given?
            options = content if content.is_a?(Hash)
            content = capture(&block)
          end
          PATH.verified(Native.element(name, content, options)) { _roundhouse_stock_content_tag(name, content, options) } ||
            _roundhouse_stock_content_tag(name, content, options)
        end

        #: (*untyped) -> untyped
        def token_list(*tokens)
          html = Native.token_list(tokens) if VIEW.covers?(self)
          PATH.verified(html) { _roundhouse_stock_token_list(*tokens) } || _roundhouse_stock_token_list(*tokens)
        end
        alias_method :class_names, :token_list
      end

      # `tag.div` and its kin arrive here, with any block already captured.
      module TagBuilder
        #: (untyped, untyped, untyped, ?untyped) -> untyped
        def content_tag_string(name, content, options, escape = true)
          html = Native.element(name, content, options) if escape && Tags.covers_builder?(self, @view_context)
          PATH.verified(html) { _roundhouse_stock_content_tag_string(name, content, options) } ||
            _roundhouse_stock_content_tag_string(name, content, options, escape)
        end

        #: (untyped, ?untyped) -> untyped
        def tag_options(options, escape = true)
          text = Native.attributes(options) if escape && Tags.covers_builder?(self, @view_context)
          return _roundhouse_stock_tag_options(options, escape) if text.nil? || text.empty?

          PATH.verified(text) { _roundhouse_stock_tag_options(options) }
        end
      end

      PATH = Linker::FastPath.new(:tags) #: Linker::FastPath
      PATH.replaces HELPER, with: TagHelper
      PATH.replaces BUILDER, with: TagBuilder

      VIEW = PATH.guard({
        HELPER => %i[tag_builder ensure_valid_html5_tag_name build_tag_values],
        "ActionView::Helpers::OutputSafetyHelper" => %i[safe_join]
      }) #: Linker::Guard
      PATH.folds HELPER, %i[tag content_tag], view: VIEW

      # All that an element's markup rests on. Links and buttons share it.
      MARKUP = Linker::Assumptions.new.tap do |assume|
        assume.skips BUILDER, :content_tag_string, :tag_options, :tag_option, :prefix_tag_option, :boolean_tag_option,
          :tag_string, :self_closing_tag_string, :safe_join, :initialize
        assume.skips "#{HELPER}.", :build_tag_values
        assume.skips "ERB::Util.", :xml_name_escape
        assume.reads "ERB::Util", :TAG_NAME_START_CODEPOINTS, :TAG_NAME_FOLLOWING_CODEPOINTS, :SAFE_XML_TAG_NAME_REGEXP
        assume.reads HELPER, :BOOLEAN_ATTRIBUTES, :TAG_TYPES
        assume.skips "String", :dasherize
        assume.skips "ActiveSupport::Inflector.", :dasherize
        [*Escaping::SCALARS, "Hash"].each { |owner| assume.skips owner, :blank?, :present? }
        JSON_SCALARS.each { |scalar| assume.skips scalar, :as_json }
        assume.expects("only a textarea starts with a newline") do
          ::ActionView::Helpers::TagHelper::PRE_CONTENT_STRINGS == {:textarea => "\n", "textarea" => "\n"}
        end
        assume.expects("integers and booleans have their usual JSON", watching: JSON_SCALARS.to_h { |scalar| [scalar, [:to_json]] }) do
          [1, 2**61, true, false].all? { |value| value.to_json == value.to_s }
        end
      end

      PATH.assumptions.tap do |assume|
        assume.expects("unescaping leaves a plain class name alone", watching: {"CGI." => [:unescape_html]}) do
          Strings::SAMPLE.delete("&").then { |text| ::CGI.unescape_html(text) == text }
        end
        assume.skips "#{BUILDER}.", :define_element, :define_void_element, :define_self_closing_element
        assume.expects("`tag.div` and its kin are Rails' own", watching: {BUILDER => ELEMENTS}) do
          builder = Linker::Definition.resolve(BUILDER)
          ELEMENTS.all? { |name| builder.instance_method(name).source_location&.first == builder.method(:define_element).source_location&.first }
        end
      end

      #: (Linker::FastPath) -> void
      def self.use_in(path)
        Escaping.use_in(path)
        path.assumptions.include(MARKUP)
        path.on_change do
          booleans = ::ActionView::Helpers::TagHelper::TAG_TYPES.select { |_, type| type == :boolean }
          Native.use_boolean_attributes(booleans.keys.grep(String))
        end
      end

      # A subclass of the builder may override anything.
      #: (untyped, untyped) -> bool
      def self.covers_builder?(builder, view)
        Native.class_of(builder).equal?(::ActionView::Helpers::TagHelper::TagBuilder) && VIEW.covers?(view)
      end

      use_in(PATH)
    end
  end
end
