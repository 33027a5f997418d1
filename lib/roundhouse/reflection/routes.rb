# frozen_string_literal: true

require_relative "framework"

module Roundhouse
  module Reflection
    # The routes of the app and its engines.
    module Routes
      #: (untyped) -> Array[untyped]
      def self.all(app) = app.routes_reloader.route_sets.flat_map { |routes| routes.routes.to_a }

      # A name that `direct` defines has no route, and takes whatever its block does.
      #: (untyped) -> Hash[String, Array[Hash[Symbol, untyped]]]
      def self.by_helper(app)
        named = all(app).select(&:name).group_by { |route| route.name.to_s }
        named.flat_map do |name, routes|
          shapes = routes.map { |route| {required: route.required_parts - route.defaults.keys, segments: route.parts.size} }
          %w[path url].map { |ending| ["#{name}_#{ending}", shapes] }
        end.to_h
      end

      # What a request to each controller may give to the URLs that it makes. Nil stands for a route that takes its controller from the path.
      #: (untyped) -> Hash[String?, Array[Symbol]]
      def self.segments_by_controller(app)
        all(app).group_by { |route| route.defaults[:controller]&.to_s }.transform_values { |routes| routes.flat_map { |route| route.parts + route.defaults.keys }.uniq }
      end

      # Nil if a method of the app's or a gem's supplies them.
      #: (untyped, Array[Class]) -> Array[Symbol]?
      def self.default_segments(app, renderers)
        methods = renderers.product(%i[default_url_options url_options]).filter_map { |klass, name| Linker::Definition.reached(klass, name) }
        return unless methods.all? { |method| Framework.rails?(method) }

        [*app.routes_reloader.route_sets, *renderers].flat_map { |holder| holder.try(:default_url_options).to_h.keys }.uniq
      end
    end
  end
end
