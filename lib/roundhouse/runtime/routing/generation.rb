# frozen_string_literal: true

require_relative "origin"
require_relative "route_index"
require_relative "route_plan"

module Roundhouse
  module Runtime
    # `RouteSet#url_for`: a URL from options, for a named route or whichever fits them best.
    # Every failure is nil, so that Rails raises its own error.
    module Generation
      NO_RECALL = {}.freeze #: Hash[Symbol, untyped]

      class << self
        #: (untyped, untyped, untyped, untyped) -> String?
        def url(routes, given, route_name, strategy)
          options = routes.default_url_options.merge(given)
          return unless options.instance_of?(Hash) && Origin.handles?(options, strategy) && !options.key?(:path_params)

          recall = options.delete(:_recall) { NO_RECALL }
          return unless recall.instance_of?(Hash)

          outer_name = options.delete(:original_script_name)
          script_name = routes.find_script_name(options)
          script_name = outer_name + script_name if outer_name

          params = options.except(*::ActionDispatch::Routing::RouteSet::RESERVED_OPTIONS)
          # Making one settles :controller, :action and :id in `params`.
          ::ActionDispatch::Routing::RouteSet::Generator.new(route_name, params, recall, routes)
          path = route_name ? named_path(routes, route_name, script_name, params, recall) : best_path(routes, script_name, params, recall)
          path && Origin.complete(add_query(path, params, options[:anchor]), options, strategy)
        end

        private

        #: (untyped, untyped, untyped, Hash[untyped, untyped], Hash[untyped, untyped]) -> String?
        def named_path(routes, name, script_name, params, recall)
          route = routes.named_routes[name]
          plan = route && RoutePlan.for(route)
          plan && expand(plan, plan.values(params, recall), script_name, params)
        end

        #: (untyped, untyped, Hash[untyped, untyped], Hash[untyped, untyped]) -> String?
        def best_path(routes, script_name, params, recall)
          RouteIndex.for(routes).candidates(recall.merge(params))&.each do |plan|
            values = plan&.values(params, recall)
            return plan && expand(plan, values, script_name, params) unless values == :unmatched
          end
          nil
        end

        #: (RoutePlan, untyped, untyped, Hash[untyped, untyped]) -> String?
        def expand(plan, values, script_name, params)
          return unless Array === values

          plan.consume(params)
          plan.format.expand(script_name, values)
        end

        #: (String, Hash[untyped, untyped], untyped) -> String
        def add_query(path, params, anchor)
          unless params.empty?
            query = Native.query(params)
            query ? path << query : ::ActionDispatch::Http::URL.__send__(:add_params, path, params)
          end
          ::ActionDispatch::Http::URL.__send__(:add_anchor, path, anchor) if anchor
          path
        end
      end
    end
  end
end
