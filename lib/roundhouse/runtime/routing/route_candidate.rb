# frozen_string_literal: true

require_relative "../../rails_version"
require_relative "../controllers/dispatch"

module Roundhouse
  module Runtime
    # One route, as the router tries it.
    class RouteCandidate
      # @rbs @matched: bool
      # @rbs @verbs: Array[String]?
      # @rbs @names: Array[Symbol]
      # @rbs @names_by_token: Array[Symbol?]?

      TELLS_ROUTE = RailsVersion.request_knows_route? #: bool
      # Each parameter is a whole segment, and only the format is optional. So each is always the same token of the path.
      REGULAR = %r{\A(?:/|(?:/(?:[\w-]+|:\w+))+(?:\(\.:format\))?)\z} #: Regexp

      attr_reader :route #: untyped

      # `matched` says that the automaton has found its path to match.
      #: (untyped, matched: bool) -> void
      def initialize(route, matched:)
        @route = route
        @matched = matched
        verbs = route.verb.split("|", -1)
        @verbs = (verbs unless verbs.empty? || verbs.include?(""))
        @names = route.path.names.map(&:to_sym)
        @names_by_token = (names_by_token if matched && !mount? && !route.path.requirements.keys.intersect?(@names))
      end

      #: () -> bool
      def mount? = !route.path.anchored

      #: (String?) -> bool
      def answers?(verb) = @verbs&.include?(verb) != false

      # Whether it accepts every request that the automaton and the verb lead to it.
      #: () -> bool
      def certain? = @matched && route.constraints.empty?

      #: (untyped, String) -> boolish
      def accepts?(request, path) = (@matched || route.path.match?(path)) && (route.constraints.empty? || route.matches?(request))

      #: (untyped, Hash[Symbol, untyped], String, String) -> untyped
      def serve(request, inherited, script_name, path)
        parameters = inherited.merge(route.defaults)
        names = @names_by_token if parameters.instance_of?(Hash)
        read_match(request, parameters, script_name, path) unless names && Native::RouteTable.read_segments(path, names, parameters)
        app = route.app
        controller = Controllers::Dispatch.enter(app, request, parameters)
        request.path_parameters = parameters unless controller
        TELLS_ROUTE ? request.route = route : request.route_uri_pattern = route.path.spec.to_s
        controller ? app._roundhouse_serve(controller, parameters[:action], request) : app.serve(request)
      end

      private

      #: () -> Array[Symbol?]?
      def names_by_token
        pattern = route.path.spec.to_s
        pattern.scan(%r{[/.]|:?[\w-]+}).map { |token| token.delete_prefix(":").to_sym if token.start_with?(":") } if REGULAR.match?(pattern)
      end

      #: (untyped, Hash[Symbol, untyped], String, String) -> void
      def read_match(request, parameters, script_name, path)
        match = route.path.match(path)
        @names.each_with_index do |name, index|
          segment = match[index + 1]
          parameters[name] = (segment.include?("%") ? unescape(segment) : segment).force_encoding(Encoding::UTF_8) if segment
        end
        return unless mount?

        request.script_name = (script_name + match.to_s).chomp("/")
        request.path_info = match.post_match.then { |rest| rest.start_with?("/") ? rest : "/" + rest }
      end

      #: (String) -> String
      def unescape(segment) = TELLS_ROUTE ? ::CGI.unescapeURIComponent(segment) : ::ActionDispatch::Journey::Router::Utils.unescape_uri(segment)
    end
  end
end
