# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "stencil"

module Roundhouse
  module Runtime
    # What `stylesheet_link_tag` or `javascript_include_tag` makes of one source, for one set of options and settings.
    # It is recorded from Rails' own helper, with holes for the URL and the nonce.
    class AssetTagPlan
      # @rbs @helper: Symbol
      # @rbs @options: Hash[untyped, untyped]
      # @rbs @settings: Integer
      # @rbs @nonces: Integer
      # @rbs @markup: Native::Markup?
      # @rbs @path_names: Array[String]
      # @rbs @preloads: bool
      # @rbs @link: String?
      # @rbs @link_after_nonce: String?

      # Rails' settings, as the bits of one integer.
      PRELOAD = 1
      AUTOMATIC_NONCE = 2
      DEFAULT_MEDIA = 4

      # Takes the view's place under Rails' own helper, so that the request sees nothing of the run.
      module StandIn
        # @rbs @settings: Integer
        # @rbs @url: untyped
        # @rbs @nonce: ^() -> untyped

        attr_reader :path_options #: Hash[Symbol, untyped]
        attr_reader :links #: Array[String]?

        #: (Integer, untyped) { () -> untyped } -> void
        def initialize(settings, url, &nonce)
          @settings, @url, @nonce = settings, url, nonce
        end

        #: (untyped, Hash[Symbol, untyped]) -> untyped
        def path_to_stylesheet(_source, options)
          @path_options = options
          @url
        end
        alias_method :path_to_javascript, :path_to_stylesheet

        #: () -> untyped
        def content_security_policy_nonce = @nonce.call

        #: () -> bool
        def preload_links_header = @settings.anybits?(PRELOAD)

        #: () -> bool
        def auto_include_nonce_for_styles = @settings.anybits?(AUTOMATIC_NONCE)
        alias_method :auto_include_nonce_for_scripts, :auto_include_nonce_for_styles

        #: () -> bool
        def apply_stylesheet_media_default = @settings.anybits?(DEFAULT_MEDIA)

        #: (Array[String]) -> void
        def send_preload_links_header(links)
          @links = links
        end
      end

      #: () -> untyped
      def self.stand_in = @stand_in ||= Class.new.include(StandIn, ::ActionView::Helpers::AssetTagHelper)

      # `helper` names Rails' own definition. Nil for options that leave no clean holes.
      #: (Symbol, Hash[untyped, untyped], Integer) -> AssetTagPlan?
      def self.record(helper, options, settings)
        plan = new(helper, options.deep_dup, settings)
        plan if plan.usable?
      rescue ArgumentError, TypeError, NameError, EncodingError
        nil # Rails raises it again, in its own order. Any other error may be a timeout, which would not come again.
      end

      #: (Symbol, Hash[untyped, untyped], Integer) -> void
      def initialize(helper, options, settings)
        @helper, @options, @settings = helper, options, settings
        @nonces = 0
        view = AssetTagPlan.stand_in.new(settings, Stencil.marker(0)) { Stencil.marker(@nonces += 1) }
        @markup = Stencil.cut(view.__send__(helper, "source", options))
        @path_names = view.path_options.keys.map(&:name)
        @preloads = !view.links.nil?
        @link, @link_after_nonce = view.links&.first&.delete_prefix("<#{Stencil.marker(0)}")&.split(Stencil.marker(1), 2)
      end

      #: () -> bool
      def usable? = !@markup.nil? && @nonces <= 2 && !"#{@link}#{@link_after_nonce}".include?(Stencil::MARK)

      #: () -> bool
      def preloads? = @preloads

      # Whether a tag follows from its URL alone, and the URL from its source alone.
      #: () -> bool
      def constant? = @nonces == 0 && @path_names.empty?

      # The values are the caller's own: an override that edited a recorded one in place would edit it for every request.
      #: (untyped) -> Hash[Symbol, untyped]
      def path_options(given) = @path_names.empty? ? {} : given.stringify_keys.slice(*@path_names).symbolize_keys

      # Returns the tag, and adds its preload link to `links`. The block gives the nonce, as often as Rails would ask.
      #: (untyped, Array[String]) { () -> untyped } -> String
      def tag(url, links, &)
        return by_rails(url, links, &) unless preloadable?(url)

        first = yield if @nonces > 0
        second = yield if @nonces > 1
        html = @markup&.fill(url, first, second) if Native.plain?(first)
        return by_rails_with(url, links, [first, second]) unless html

        link = @link_after_nonce ? "<#{url}#{@link}#{first}#{@link_after_nonce}" : "<#{url}#{@link}" if @link
        html, link = checked([html, link], url, [first, second]) if AssetTags::PATH.verifying?
        links << link if link
        html
      end

      private

      #: (untyped) -> bool
      def preloadable?(url) = Strings.ascii?(url) && url.start_with?("/", "http")

      #: (Array[untyped], String, Array[untyped]) -> Array[untyped]
      def checked(result, url, nonces)
        AssetTags::PATH.verified(result) { [by_rails_with(url, links = [], nonces), links.first] }
      end

      #: (untyped, Array[String], Array[untyped]) -> String
      def by_rails_with(url, links, nonces) = by_rails(url, links) { nonces.shift }

      # The app has been asked for the URL already, so Rails' helper cannot start again on the real view.
      #: (untyped, Array[String]) { () -> untyped } -> String
      def by_rails(url, links, &)
        view = AssetTagPlan.stand_in.new(@settings, url, &)
        view.__send__(@helper, "source", @options).tap { links.concat(view.links) if view.links }
      end
    end
  end
end
