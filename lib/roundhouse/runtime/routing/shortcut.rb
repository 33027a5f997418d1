# frozen_string_literal: true

require_relative "origin"

module Roundhouse
  module Runtime
    # A named route's URL from exactly its required arguments. Like `Generation`, it never starts over.
    module Shortcut
      # `bare` stands for the context's `url_options`, where it has such.
      #: (untyped, RoutePlan, untyped, Hash[Symbol, untyped]?, Array[untyped], untyped) -> untyped
      def self.url(helper, plan, context, bare, arguments, strategy)
        options = bare || context.url_options
        values = arguments.map do |argument|
          value = argument.to_param
          (value.nil? || value.empty?) ? helper.__send__(:raise_generation_error, arguments) : value
        end
        routes = context._routes

        if !plan.shapes_url? && Origin.knows?(strategy) && (bare || usual?(options)) && Origin.handles?(options, strategy) && Urls::APP_ROUTES.covers?(routes)
          path = plan.format.expand(bare ? "" : options[:script_name] || routes.relative_url_root || "", values)
        end
        return Origin.complete(path, options, strategy) if path

        finish(plan.path(values), (bare ? bare.merge(script_name: "") : options).merge(plan.defaults), routes, strategy)
      end

      #: (untyped) -> bool
      def self.usual?(options)
        options.instance_of?(Hash) && !options[:trailing_slash] && !options[:anchor] && !options[:original_script_name] && !options.key?(:params)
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
