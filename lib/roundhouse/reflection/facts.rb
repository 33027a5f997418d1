# frozen_string_literal: true

module Roundhouse
  module Reflection
    # What the compiler needs to know of the booted app. ext/compiler/src/facts.rs reads it.
    class Facts
      # @rbs @app: untyped
      # @rbs @roots: Roots
      # @rbs @switched_off: Array[Symbol]
      # @rbs @obstacles: Hash[Symbol, Linker::Obstacle]?
      # @rbs @builder_obstacles: Hash[Symbol, Linker::Obstacle?]?
      # @rbs @view_classes: Hash[String, Array[[Class, Class]]]?

      #: (untyped, Roots, Settings) -> void
      def initialize(app, roots, settings)
        @app = app
        @roots = roots
        @switched_off = settings.switched_off(Runtime.names)
      end

      #: (Array[Source]) -> Hash[Symbol, untyped]
      def for(sources)
        scopes = sources.map { |source| @roots.root_of(source.name) }.uniq
        {
          sources: sources.map do |source|
            %i[name ruby first_line kind virtual_path].to_h { |fact| [fact, source.public_send(fact)] }.merge(scope: @roots.root_of(source.name))
          end,
          scopes: scopes.to_h { |root| [root, scope(root)] },
          **of_views
        }
      end

      # The fast paths that could not be linked in this process.
      #: () -> Hash[Symbol, Linker::Obstacle]
      def obstacles
        @obstacles ||= Runtime::PATHS.filter_map do |path|
          off = Linker::Obstacle.new("switched-off", "switched off by config.roundhouse.#{path.name}") if @switched_off.include?(path.name)
          obstacle = off || path.obstacle
          [path.name, obstacle] if obstacle
        end.to_h
      end

      private

      #: () -> Hash[Symbol, untyped]
      def of_views
        folds = {buttons: Runtime::Buttons, builder_calls: Runtime::BuilderCalls, field_tags: Runtime::FieldTags} #: Hash[Symbol, untyped]
        {
          route_helpers: @app.routes_reloader.route_sets.flat_map { |routes| routes.named_routes.helper_names },
          elements: Runtime::Tags::ELEMENTS,
          settings: folds.transform_values { |pass| pass.settings(::ActionView::Base.empty) }
        }
      end

      # A fold pays if any view class that its source runs on can use it.
      #: (String) -> Hash[Symbol, untyped]
      def scope(root)
        classes = view_classes(root)
        blocked = obstacles.dup #: Hash[Symbol, Linker::Obstacle?]
        overrides = {}
        Runtime::PATHS.reject { |path| obstacles.key?(path.name) }.each do |path|
          path.site_guards.each { |helper, guard| overrides[helper] = in_every(classes, guard) }
          blocked[path.name] = in_every(classes, path.view_guard)
        end
        unless obstacles.key?(:builder_calls)
          Runtime::BuilderCalls::HELPERS.each { |name, helper| overrides[name] = builder_obstacles[name] || in_every(classes, helper.view_guard) }
        end
        {blocked_passes: blocked.compact.transform_values(&:to_h), overrides: overrides.compact.transform_values(&:to_h)}
      end

      #: () -> Hash[Symbol, Linker::Obstacle?]
      def builder_obstacles
        @builder_obstacles ||= Runtime::BuilderCalls::HELPERS.transform_values { |helper| obstacles.values_at(*helper.needs).compact.first || helper.obstacle }
      end

      #: (Array[Class], Linker::Guard?) -> Linker::Obstacle?
      def in_every(classes, guard)
        found = classes.map { |klass| guard&.obstacle_in(klass) }
        found.first if found.all?
      end

      # Those of the root's own controllers and mailers. A gem with none renders in the app's.
      #: (String) -> Array[Class]
      def view_classes(root)
        by_root = @view_classes ||= Runtime.view_classes.select { |owner, _| owner.name }.sort_by { |owner, _| owner.name.to_s }.group_by do |owner, _|
          file, = Object.const_source_location(owner.name.to_s)
          @roots.root_of((file && @roots.name_of(file)) || "unknown:")
        rescue NameError
          "unknown"
        end
        (by_root[root] || by_root[Roots::APP] || []).map(&:last).uniq
      end
    end
  end
end
