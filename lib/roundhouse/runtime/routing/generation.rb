# frozen_string_literal: true

require_relative "origin"
require_relative "route_index"
require_relative "route_plan"

module Roundhouse
  module Runtime
    # `RouteSet#url_for`: a URL from options, for a named route or whichever fits them best.
    #
    # The app's code runs on the way (`to_param`, an engine's script namer), and must run as often as it does in Rails.
    # So nothing here starts over: a stage that cannot go on hands what it has to Rails' own next stage.
    module Generation
      NOTHING = {}.freeze #: Hash[Symbol, untyped]
      NO_KEYS = [].freeze #: Array[Symbol]

      # `options` include the route set's defaults, and are used up.
      #: (untyped, untyped, untyped, untyped, untyped) -> untyped
      def self.url(routes, options, name, strategy, helper)
        reserved = ::ActionDispatch::Routing::RouteSet::RESERVED_OPTIONS
        if options[:user] && options[:password]
          user, password = options.delete(:user), options.delete(:password)
        end
        recall = options.delete(:_recall) { NOTHING }
        outer_name = options.delete(:original_script_name)
        script_name = routes.find_script_name(options)
        script_name = outer_name + script_name if outer_name

        if user || !plannable?(routes, options, recall)
          found = routes.__send__(:generate, name, without(options, reserved), recall)
        elsif (plans = candidates(routes, name, options, recall, reserved))
          index = -1
          while (plan = plans[index += 1])
            values = plan.values(options, recall)
            next unless name || plan.dispatcher?

            missing = plan.missing_keys(values)
            return write(plan, values, script_name, options, strategy, reserved) unless missing
          end
          found = no_route(routes, name, recall.merge(without(options, reserved)), missing || [])
        else
          found = routes.formatter.generate(name, without(options, reserved), recall)
        end

        path = found.path(helper)
        path += "/" if options[:trailing_slash] && !options[:format] && !path.end_with?("/")
        finish(path, found.params, script_name, options, strategy, user, password)
      end

      # The rest of `url`, for a named route whose script name and values are known.
      #: (untyped, RoutePlan, Array[untyped], untyped, Hash[untyped, untyped], Hash[untyped, untyped], untyped, untyped, untyped) -> untyped
      def self.resume(routes, plan, values, script_name, options, recall, name, strategy, helper)
        reserved = ::ActionDispatch::Routing::RouteSet::RESERVED_OPTIONS
        missing = plan.missing_keys(values)
        missing ? no_route(routes, name, recall.merge(without(options, reserved)), missing).path(helper) : write(plan, values, script_name, options, strategy, reserved)
      end

      #: (untyped, untyped, untyped) -> bool
      def self.plannable?(routes, options, recall)
        options.instance_of?(Hash) && recall.instance_of?(Hash) && !options.key?(:path_params) &&
          Native.class_of(routes.formatter).equal?(::ActionDispatch::Journey::Formatter)
      end

      # The routes to try, in order. Nil if one of them has no plan.
      #: (untyped, untyped, Hash[untyped, untyped], Hash[untyped, untyped], Array[Symbol]) -> Array[RoutePlan]?
      def self.candidates(routes, name, options, recall, reserved)
        plan = RoutePlan.for(routes.named_routes[name]) if name
        settle(routes, name, options, recall) unless plan && settled?(options)
        name ? plan&.alone : RouteIndex.for(routes).candidates(recall.merge(without(options, reserved)))
      end

      # Making a generator fills in :controller, :action and :id.
      #: (untyped, untyped, Hash[untyped, untyped], Hash[untyped, untyped]) -> void
      def self.settle(routes, name, options, recall)
        ::ActionDispatch::Routing::RouteSet::Generator.new(name, options, recall, routes)
      end

      # A named route recalls none of the three unless it has a :controller segment, and such a route has no plan.
      #: (Hash[untyped, untyped]) -> bool
      def self.settled?(options)
        controller = options[:controller]
        return !options.key?(:action) unless controller

        controller.instance_of?(String) && options[:action].instance_of?(String) && !controller.start_with?("/")
      end

      #: (untyped, Array[Symbol]) -> untyped
      def self.without(options, keys)
        return options.except(*keys) if options.instance_of?(Hash)

        options.dup.tap { |rest| keys.each { |key| rest.delete(key) } }
      end

      # Asked for its path, it raises Rails' own error.
      #: (untyped, untyped, Hash[untyped, untyped], Array[Symbol]) -> untyped
      def self.no_route(routes, name, constraints, missing)
        unmatched = missing & constraints.keys
        ::ActionDispatch::Journey::Formatter::MissingRoute.new(constraints, missing - unmatched, unmatched, routes.formatter.routes, name)
      end

      #: (RoutePlan, Array[untyped], untyped, Hash[untyped, untyped], untyped, Array[Symbol]) -> untyped
      def self.write(plan, values, script_name, options, strategy, reserved)
        slash = options[:trailing_slash] && !options[:format]
        plan.consume(options, values)
        plan.trim(values)

        url = plan.format.expand(script_name, values) if plan.unextended? && Origin.handles?(options, strategy)
        unless url
          path = plan.path(values)
          path += "/" if slash && !path.end_with?("/")
          return finish(path, leftovers(plan, options, reserved), script_name, options, strategy, nil, nil)
        end

        url << "/" if slash && !url.end_with?("/")
        if options.key?(:params) || !Native.append_query(url, options, plan.defaults, reserved)
          params = add_given_params(leftovers(plan, options, reserved), options)
          Native.append_query(url, params, NOTHING, NO_KEYS) || ::ActionDispatch::Http::URL.__send__(:add_params, url, params)
        end
        anchor = options[:anchor]
        ::ActionDispatch::Http::URL.__send__(:add_anchor, url, anchor) if anchor
        Origin.complete(url, options, strategy)
      end

      #: (RoutePlan, Hash[untyped, untyped], Array[Symbol]) -> Hash[untyped, untyped]
      def self.leftovers(plan, options, reserved)
        without(options, reserved).delete_if { |key, _| plan.defaults.key?(key) }
      end

      #: (untyped, untyped) -> untyped
      def self.add_given_params(params, options)
        return params unless options.key?(:params)

        given = options[:params]
        given.respond_to?(:to_hash) ? params.merge!(given) : params[:params] = given
        params
      end

      # Rails' last stage, for a path that is already written.
      #: (untyped, untyped, untyped, untyped, untyped, untyped, untyped) -> untyped
      def self.finish(path, params, script_name, options, strategy, user, password)
        options[:params] = add_given_params(params, options)
        options[:path] = path
        options[:script_name] = script_name
        options[:user] = user
        options[:password] = password
        strategy.call(options)
      end

      private_class_method :candidates, :settle, :without, :no_route, :leftovers, :add_given_params, :finish
    end
  end
end
