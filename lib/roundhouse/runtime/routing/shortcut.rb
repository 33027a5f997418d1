# frozen_string_literal: true

require_relative "origin"

module Roundhouse
  module Runtime
    # A named route's URL from exactly its required arguments. Like `Generation`, it never starts over.
    module Shortcut
      #: (untyped, RoutePlan, untyped, Array[untyped], untyped) -> untyped
      def self.url(helper, plan, context, arguments, strategy)
        options = context.url_options
        values = arguments.map do |argument|
          value = argument.to_param
          (value.nil? || value.empty?) ? helper.__send__(:raise_generation_error, arguments) : value
        end
        routes = context._routes

        if !plan.shapes_url? && usual?(options, strategy) && Urls::APP_ROUTES.covers?(routes)
          path = plan.format.expand(options[:script_name] || routes.relative_url_root || "", values)
        end
        path ? Origin.complete(path, options, strategy) : finish(plan.path(values), options.merge(plan.defaults), routes, strategy)
      end

      #: (untyped, untyped) -> boolish
      def self.usual?(options, strategy)
        options.instance_of?(Hash) && Origin.knows?(strategy) && Origin.handles?(options, strategy) &&
          !options[:trailing_slash] && !options[:anchor] && !options[:original_script_name] && !options.key?(:params)
      end

      # Rails' last stage, for a path that is already written.
      #: (String, untyped, untyped, untyped) -> untyped
      def self.finish(path, options, routes, strategy)
        path << "/" if options[:trailing_slash] && !path.end_with?("/")
        options[:path] = path
        outer_name = options.delete(:original_script_name)
        script_name = routes.find_script_name(options)
        options[:script_name] = outer_name ? outer_name + script_name : script_name
        strategy.call(options)
      end

      private_class_method :usual?, :finish
    end
  end
end
