# frozen_string_literal: true

require_relative "generation"

module Roundhouse
  module Runtime
    # The URL of a named route that has no segment to fill, such as an index or an engine's mount point. It follows from the options alone.
    module FixedUrls
      # Options can come from a request.
      LIMIT = 2048

      # Nothing is recalled into such a route unless a format is asked for. An engine's routes may run the app's code to find their script name.
      #: (Array[Symbol], untyped, untyped) -> bool
      def self.fixed?(segments, routes, options)
        return false unless options.instance_of?(Hash)
        return false if !segments.empty? && (segments.size > 1 || segments[0] != :format || options.key?(:format))

        Generation.settled?(options) && Urls::APP_ROUTES.covers?(routes)
      end

      # The block makes the URL, and uses the options up.
      #: (untyped, untyped, Hash[Symbol, untyped], untyped) { () -> String } -> String
      def self.fetch(helper, routes, options, strategy)
        urls, http = @urls, ::ActionDispatch::Http::URL
        recall = options.delete(:_recall)
        route, root = routes.named_routes[helper.route_name].object_id, routes.relative_url_root
        known = urls[route, strategy.object_id, options, root, http.secure_protocol]
        return known.dup if known

        # A subdomain is worked out from settings of its own.
        key = options.deep_dup unless options.key?(:subdomain) || options.key?(:domain) || !options.all? { |_, value| Native.plain?(value) }
        options[:_recall] = recall if recall
        yield.tap { |url| urls[route, strategy.object_id, key, root, http.secure_protocol] = url.dup if key }
      end

      #: () -> void
      def self.forget
        @urls = Native::Memo.new(LIMIT)
      end

      forget
    end
  end
end
