# frozen_string_literal: true

module Roundhouse
  module Runtime
    # `sanitize` and `strip_tags` of text that has no markup. Rails parses it into a document and writes the same text out again.
    module Sanitizers
      CONCERNS = "Rails::HTML::Concern"
      # No parser or serializer changes these. A leading space is left out, since libxml2 may drop it.
      PLAIN = /\A(?! )[ !#-%(-;=?-~]+\z/
      # libxml2 has limits of its own on long text.
      LONGEST = 65_536
      # Rails warns of these.
      REFUSED_TAGS = %w[mglyph malignmark noscript].freeze #: Array[String]
      SAMPLE = "a  #{(33..126).map(&:chr).grep(PLAIN).join} ".encode(Encoding::UTF_8).freeze #: String

      module Composed
        #: (untyped, ?untyped) -> untyped
        def sanitize(html, options = {})
          return _roundhouse_stock_sanitize(html, options) unless Sanitizers.plain?(html, options) && Sanitizers.covers?(self, options)

          PATH.verified(String.new(html, encoding: Encoding::UTF_8)) { _roundhouse_stock_sanitize(html, options) }
        end
      end

      PATH = Linker::FastPath.new(:sanitizers) #: Linker::FastPath
      PATH.replaces "#{CONCERNS}::ComposedSanitize", with: Composed
      PATH.assumptions.tap do |assume|
        assume.loads "ActionView::Helpers::SanitizeHelper"
        assume.skips "Rails::HTML::PermitScrubber", :scrub, :skip_node?, :validate!
        assume.skips "Rails::HTML::TextOnlyScrubber", :scrub
        assume.skips "Loofah.", :html4_fragment, :html5_fragment
        assume.skips "Loofah::ScrubBehavior::Node", :scrub!
        assume.skips "Loofah::ScrubBehavior::NodeSet", :scrub!
        assume.skips "Loofah::Scrubber", :traverse, :traverse_conditionally_bottom_up, :traverse_conditionally_top_down
        assume.expects("text with no markup is sanitized to itself") do
          [::Rails::HTML4::Sanitizer, ::Rails::HTML::Sanitizer.best_supported_vendor].all? do |vendor|
            [vendor.full_sanitizer.new, vendor.safe_list_sanitizer.new].all? { |one| one.serialize(one.scrub(one.parse_fragment(SAMPLE))) == SAMPLE }
          end
        end
      end

      PARSERS = %w[HTML5 HTML4].map do |parser|
        PATH.guard({"#{CONCERNS}::Parser::#{parser}" => %i[parse_fragment], "#{CONCERNS}::Serializer::UTF8Encode" => %i[serialize],
                    "Rails::HTML::Sanitizer" => %i[properly_encode]})
      end #: Array[Linker::Guard]
      FULL = PATH.guard({"#{CONCERNS}::Scrubber::Full" => %i[scrub]}) #: Linker::Guard
      SAFE_LIST = PATH.guard({"#{CONCERNS}::Scrubber::SafeList" => %i[scrub allowed_tags allowed_attributes]}) #: Linker::Guard

      # A scrubber of the app's own may do anything to text.
      #: (untyped, untyped) -> bool
      def self.plain?(html, options)
        return false unless html.instance_of?(String) || html.instance_of?(::ActiveSupport::SafeBuffer)

        html.encoding == Encoding::UTF_8 && html.bytesize <= LONGEST && html.ascii_only? && PLAIN.match?(html) &&
          options.instance_of?(Hash) && options.all? { |name, list| (name == :tags || name == :attributes) && Array === list }
      end

      #: (untyped, Hash[Symbol, untyped]) -> bool
      def self.covers?(sanitizer, options)
        return false unless PARSERS.any? { |parser| parser.covers?(sanitizer) }
        return FULL.covers?(sanitizer) unless SAFE_LIST.covers?(sanitizer)

        tags = options[:tags] || sanitizer.class.allowed_tags
        Enumerable === tags && REFUSED_TAGS.none? { |tag| tags.include?(tag) } && Enumerable === sanitizer.class.allowed_attributes
      end
    end
  end
end
