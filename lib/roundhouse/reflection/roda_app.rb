# frozen_string_literal: true

require_relative "classes"
require_relative "facts"
require_relative "sequel_models"
require_relative "source"

module Roundhouse
  module Reflection
    # All that a build asks of a Roda app.
    class RodaApp
      # @rbs @root: String
      # @rbs @roots: Roots

      # A pass is blocked too where a plugin stands in front of what it skips.
      class RodaFacts < Facts
        private

        #: () -> Hash[Symbol, untyped]
        def of_views = {route_helpers: [], elements: [], settings: {}}

        #: (String) -> Hash[Symbol, untyped]
        def scope(_root)
          routers = RodaApp.routers
          blocked = {
            branches: in_every(routers.map { |router| router.const_get(:RodaRequest) }, Runtime::Branches::REQUEST),
            views: (in_every(routers, Runtime::RodaViews::SCOPE) if defined?(::Roda::RodaPlugins::Render)),
            datasets: SequelModels.obstacle
          }
          blocked[:branches] = Linker::Obstacle.new("unfrozen", "the Roda app is not frozen") if routers.none?(&:frozen?)
          {blocked_passes: blocked.compact.merge(obstacles).transform_values(&:to_h), overrides: {}}
        end
      end

      ROUTES = /\b(?:r|request)\.(?:on|is|get|post|root)\b/n

      # The subclasses of Roda that have a routing tree.
      #: () -> Array[untyped]
      def self.routers = ObjectSpace.each_object(::Roda.singleton_class).select { |klass| !klass.singleton_class? && klass.name && klass.route_block }.sort_by(&:name)

      attr_reader :facts #: Facts

      #: (String, Roots, Settings) -> void
      def initialize(root, roots, settings)
        @root = root
        @roots = roots
        @facts = RodaFacts.new(nil, roots, settings)
      end

      # Static queries are rehearsed for Active Record only.
      #: () -> nil
      def schema = nil

      #: () -> Array[Source]
      def sources = ruby_files + RodaApp.routers.flat_map { |router| router.opts[:render] ? templates(router) : [] }

      #: (Array[Source]) -> Hash[Symbol, untyped]
      def program(sources)
        models = SequelModels.all
        classes = Classes.new(sources).describe(models) do |mod|
          next {role: :router} if mod <= ::Roda

          models.include?(mod) ? {role: :model, model: SequelModels.describe(mod)} : {}
        end
        renderers = RodaApp.routers.select { |router| router.opts[:render] }
        {classes:, router: (renderers.first || ::Roda).name, signatures: Classes.signatures(@root)}
      end

      #: () -> Array[String]
      def warnings = SequelModels.warnings

      private

      # Roda apps have no set layout, so these are the app's files that it loaded.
      #: () -> Array[Source]
      def ruby_files
        $LOADED_FEATURES.grep(/\.rb\z/).filter_map do |path|
          name = @roots.name_of(path)
          next unless name && @roots.root_of(name) == Roots::APP && !name.start_with?(".") && File.file?(path)

          text = File.binread(path)
          Source.new(name:, path:, kind: text.match?(ROUTES) ? :routes : :code, ruby: text.force_encoding(Encoding::UTF_8))
        end
      end

      # They are read for their types and sites, and run as Tilt compiles them.
      #: (untyped) -> Array[Source]
      def templates(router)
        folder, engine = router.opts[:render].values_at(:views, :engine)
        Dir.glob("**/*.#{engine}", base: folder).filter_map do |file|
          path = File.join(folder, file)
          name = @roots.name_of(path) or next
          ruby = router.allocate.__send__(:retrieve_template, {path:}).__send__(:precompiled_template, {})
          Source.new(name:, path:, kind: :template, ruby: "def template\n#{ruby}\nend", first_line: 0, virtual_path: file.delete_suffix(".#{engine}"))
        rescue StandardError, ScriptError
          nil # An engine that makes no Ruby, or a template that is checked for changes.
        end
      end
    end
  end
end
