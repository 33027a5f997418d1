# frozen_string_literal: true

require_relative "route_matcher"

module Roundhouse
  module Runtime
    # Finds a request's route and hands the request to it. Constraints, mounts and `x-cascade` keep Rails' order.
    module Router
      JOURNEY = "ActionDispatch::Journey"

      module Serving
        #: (untyped) -> untyped
        def serve(request)
          return _roundhouse_stock_serve(request) unless ROUTER.covers?(self) && REQUEST.covers?(request)

          matcher = @roundhouse_matcher
          matcher = @roundhouse_matcher = RouteMatcher.new(routes) unless matcher&.current?(routes)
          # Asking writes them to the env, and Rails 8.1 asks first.
          inherited = request.path_parameters if RouteCandidate::TELLS_ROUTE
          path, script_name, verb = request.path_info, request.script_name, request.request_method
          candidates = matcher.candidates(path, verb) unless verb == "HEAD"
          return _roundhouse_stock_serve(request) unless candidates

          candidates = candidates.select { |candidate| candidate.accepts?(request, path) } unless candidates.size == 1 && candidates[0].certain?
          if PATH.verifying? && !PATH.verified(true) { Router.same?(candidates, self, request) }
            return _roundhouse_stock_serve(request)
          end

          index = -1
          while (candidate = candidates[index += 1])
            inherited ||= request.path_parameters
            _, headers = response = candidate.serve(request, inherited, script_name, path)
            return response unless headers[::ActionDispatch::Constants::X_CASCADE] == "pass"

            request.script_name, request.path_info = script_name, path if candidate.mount? || !RouteCandidate::TELLS_ROUTE
            request.path_parameters = inherited
          end
          [404, {::ActionDispatch::Constants::X_CASCADE => "pass"}, ["Not Found"]]
        end
      end

      PATH = Linker::FastPath.new(:router) #: Linker::FastPath
      PATH.assumptions.loads "ActionDispatch::Routing::RouteSet"
      PATH.replaces "#{JOURNEY}::Router", with: Serving
      PATH.assumptions.tap do |assume|
        assume.skips "#{JOURNEY}::GTG::Simulator", :memos
        assume.skips "#{JOURNEY}::GTG::TransitionTable", :move, :[]=, :accepting?, :memo
        assume.skips "#{JOURNEY}::Route", :matches?, :match_verb, :verb, :precedence
        assume.skips "#{JOURNEY}::Path::Pattern", :match, :match?, :to_regexp
        assume.skips "#{JOURNEY}::Path::Pattern::AnchoredRegexp", :accept, :visit_CAT, :visit_LITERAL, :visit_SLASH, :visit_DOT, :visit_GROUP, :visit_SYMBOL
        assume.skips "#{JOURNEY}::Path::Pattern::UnanchoredRegexp", :accept
      end

      ROUTER = PATH.guard({"#{JOURNEY}::Router" => %i[recognize filter_routes custom_routes simulator]}, chains: {find_routes: ["#{JOURNEY}::Router"]}) #: Linker::Guard
      REQUEST = PATH.guard({"Rack::Request::Helpers" => %i[get? head? post? put? patch? delete? options? link? unlink? trace?]}) #: Linker::Guard

      # Whether Rails would try the same routes in the same order.
      #: (Array[RouteCandidate], untyped, untyped) -> bool
      def self.same?(candidates, router, request)
        path = request.path_info
        routes = router.__send__(:filter_routes, path) + router.routes.custom_routes.select { |route| route.path.match?(path) }
        candidates.map(&:route) == routes.select { |route| route.matches?(request) }.sort_by(&:precedence)
      end
    end
  end
end
