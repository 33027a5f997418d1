# frozen_string_literal: true

require_relative "../../rails_version"

module Roundhouse
  module Runtime
    # One route, as the router tries it.
    class RouteCandidate
      # @rbs @matched: bool
      # @rbs @verbs: Array[String]?
      # @rbs @names: Array[Symbol]

      attr_reader :route #: untyped

      # `matched` says that the automaton has found its path to match.
      #: (untyped, matched: bool) -> void
      def initialize(route, matched:)
        @route = route
        @matched = matched
        verbs = route.verb.split("|", -1)
        @verbs = (verbs unless verbs.empty? || verbs.include?(""))
        @names = route.path.names.map(&:to_sym)
      end

      #: () -> bool
      def mount? = !route.path.anchored

      #: (untyped, String?, String) -> boolish
      def accepts?(request, verb, path)
        return false if @verbs&.include?(verb) == false
        return false unless @matched || route.path.match?(path)

        route.constraints.empty? || route.matches?(request)
      end

      #: (untyped, Hash[Symbol, untyped], String, String) -> untyped
      def serve(request, inherited, script_name, path)
        match = route.path.match(path)
        parameters = inherited.merge(route.defaults)
        @names.each_with_index do |name, index|
          segment = match[index + 1]
          parameters[name] = (segment.include?("%") ? unescape(segment) : segment).force_encoding(Encoding::UTF_8) if segment
        end
        if mount?
          request.script_name = (script_name + match.to_s).chomp("/")
          request.path_info = match.post_match.then { |rest| rest.start_with?("/") ? rest : "/" + rest }
        end
        request.path_parameters = parameters
        RailsVersion.request_knows_route? ? request.route = route : request.route_uri_pattern = route.path.spec.to_s
        route.app.serve(request)
      end

      private

      #: (String) -> String
      def unescape(segment)
        RailsVersion.request_knows_route? ? ::CGI.unescapeURIComponent(segment) : ::ActionDispatch::Journey::Router::Utils.unescape_uri(segment)
      end
    end
  end
end
