# frozen_string_literal: true

require_relative "routes"
require_relative "source"

module Roundhouse
  module Reflection
    # Finds the rest of the app's Ruby, which is read for its types, parameters and assignments. An engine counts if a route leads into it.
    module Code
      #: (untyped, Roots) -> Array[Source]
      def self.all(app, roots)
        engines = [app, *routed_engines(app)]
        directories = engines.flat_map { |engine| [*engine.config.paths.eager_load, *engine.config.eager_load_paths] }.map(&:to_s).uniq
        paths = directories.flat_map { |directory| Dir.glob("**/*.rb", base: directory).map { |file| File.join(directory, file) } }
        paths.uniq.filter_map do |path|
          name = roots.name_of(path)
          Source.new(name:, path:, kind: :code, ruby: File.binread(path).force_encoding(Encoding::UTF_8)) if name && File.file?(path)
        end
      end

      #: (untyped) -> Array[untyped]
      def self.routed_engines(app)
        routes = Routes.all(app)
        mounted = routes.filter_map { |route| route.app.rack_app if route.app.engine? }
        controllers = routes.filter_map { |route| route.defaults[:controller] }.uniq
        app.railties.grep(::Rails::Engine).select do |engine|
          next false if engine.class.name.to_s.match?(/\AActi(on|ve)(Cable|Mailbox|Storage|Text)::/)

          mounted.include?(engine.class) || controllers.any? { |name| engine.root.join("app/controllers/#{name}_controller.rb").file? }
        end
      end

      private_class_method :routed_engines
    end
  end
end
