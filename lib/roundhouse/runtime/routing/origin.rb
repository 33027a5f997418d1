# frozen_string_literal: true

module Roundhouse
  module Runtime
    # The protocol, host and port in front of a path, as Rails wrote them for the same options.
    # Only the last is kept, since any client can choose its host.
    class Origin
      class << self
        # Options that are rare enough to leave to Rails, whatever the route.
        #: (Hash[untyped, untyped], untyped) -> bool
        def handles?(options, strategy)
          routes = ::ActionDispatch::Routing::RouteSet
          (strategy.equal?(routes::PATH) || strategy.equal?(routes::UNKNOWN)) &&
            !options[:trailing_slash] && !options.key?(:params) && !options.key?(:user)
        end

        # A `_path` helper's result is the path itself. Nil if there is no host, for which Rails raises.
        #: (String, Hash[untyped, untyped], untyped) -> String?
        def complete(path, options, strategy)
          return path if strategy.equal?(::ActionDispatch::Routing::RouteSet::PATH) || options[:only_path]
          return unless options[:host]
          return write(options, path) if options.key?(:subdomain) || options.key?(:domain) || !path.ascii_only?

          origin = @last
          origin = @last = new(options, write(options, "")) unless origin&.for?(options)
          origin.text + path
        end

        #: () -> void
        def forget
          @last = nil
        end

        private

        #: (Hash[untyped, untyped], String) -> String
        def write(options, path)
          ::ActionDispatch::Http::URL.__send__(:build_host_url, options[:host], options[:port], options[:protocol], options, path)
        end
      end

      attr_reader :text #: String

      #: (Hash[untyped, untyped], String) -> void
      def initialize(options, text)
        @host, @protocol, @port = options[:host].dup, options[:protocol].dup, options.fetch(:port, :absent).dup
        @secure = ::ActionDispatch::Http::URL.secure_protocol
        @text = text.freeze
      end

      #: (Hash[untyped, untyped]) -> bool
      def for?(options)
        @host.eql?(options[:host]) && @protocol.eql?(options[:protocol]) && @port.eql?(options.fetch(:port, :absent)) &&
          @secure == ::ActionDispatch::Http::URL.secure_protocol
      end
    end
  end
end
