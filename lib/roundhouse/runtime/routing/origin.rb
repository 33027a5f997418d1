# frozen_string_literal: true

module Roundhouse
  module Runtime
    # The protocol, host and port in front of a path, as Rails wrote them for the same options.
    # Only the last is kept, since any client can choose its host.
    class Origin
      # @rbs @host: String
      # @rbs @protocol: untyped
      # @rbs @port: untyped
      # @rbs @secure: bool?

      # Whether it is the strategy of a `_path` or a `_url` helper.
      #: (untyped) -> bool
      def self.knows?(strategy)
        strategy.equal?(::ActionDispatch::Routing::RouteSet::PATH) || strategy.equal?(::ActionDispatch::Routing::RouteSet::UNKNOWN)
      end

      # False where a host is needed and there is none, for which Rails raises.
      #: (Hash[untyped, untyped], untyped) -> boolish
      def self.handles?(options, strategy)
        strategy.equal?(::ActionDispatch::Routing::RouteSet::PATH) || options[:only_path] || options[:host]
      end

      # A `_path` helper's result is the path itself.
      #: (String, Hash[untyped, untyped], untyped) -> String
      def self.complete(path, options, strategy)
        return path if strategy.equal?(::ActionDispatch::Routing::RouteSet::PATH) || options[:only_path]

        origin = of(options) if path.ascii_only?
        origin ? origin.text + path : write(options, path)
      end

      # Nil where more than the host, protocol and port has a say.
      #: (Hash[untyped, untyped]) -> Origin?
      def self.of(options)
        host, protocol, port = options[:host], options[:protocol], options.fetch(:port, :absent)
        return unless usual?(options, host, protocol, port)

        last = @last
        last&.for?(host, protocol, port) ? last : @last = new(host, protocol, port, write(options, ""))
      end

      #: () -> void
      def self.forget
        @last = nil
      end

      #: (Hash[untyped, untyped], untyped, untyped, untyped) -> bool
      def self.usual?(options, host, protocol, port)
        host.instance_of?(String) && (!protocol || protocol.instance_of?(String)) && Native.plain?(port) &&
          !options.key?(:subdomain) && !options.key?(:domain) && !options[:user] && !options[:only_path]
      end

      #: (Hash[untyped, untyped], String) -> String
      def self.write(options, path)
        ::ActionDispatch::Http::URL.__send__(:build_host_url, options[:host], options[:port], options[:protocol], options, path)
      end

      private_class_method :usual?, :write

      attr_reader :text #: String

      #: (String, untyped, untyped, String) -> void
      def initialize(host, protocol, port, text)
        @host, @protocol, @port = host.dup, protocol.dup, port.dup
        @secure = ::ActionDispatch::Http::URL.secure_protocol
        @text = text.freeze
      end

      #: () -> bool
      def current? = @secure == ::ActionDispatch::Http::URL.secure_protocol

      # The URL takes its encoding from the protocol, or from a host that names one.
      #: (String, untyped, untyped) -> bool
      def for?(host, protocol, port)
        @host.eql?(host) && @protocol.eql?(protocol) && @port.eql?(port) && current? &&
          @host.encoding == host.encoding && (!protocol || @protocol.encoding == protocol.encoding)
      end
    end
  end
end
