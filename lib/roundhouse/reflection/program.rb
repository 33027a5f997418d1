# frozen_string_literal: true

require_relative "framework"
require_relative "models"
require_relative "routes"

module Roundhouse
  module Reflection
    # What inference needs to know of the app's classes, routes and templates. ext/compiler/src/facts/app.rs reads it.
    class Program
      # @rbs @app: untyped
      # @rbs @sources: Array[Source]
      # @rbs @schema: Schema
      # @rbs @segments: Hash[String?, Array[Symbol]]

      NAME = Module.instance_method(:name) #: UnboundMethod
      # Any other could not be written in RBS.
      PLAIN_NAME = /\A[A-Z]\w*(::[A-Z]\w*)*\z/ #: Regexp

      #: (untyped, Array[Source], Schema) -> void
      def initialize(app, sources, schema)
        @app = app
        @sources = sources
        @schema = schema
        @segments = Routes.segments_by_controller(app)
      end

      #: () -> Hash[Symbol, untyped]
      def to_h
        renderers = ::AbstractController::Base.descendants.reject(&:abstract?)
        hosts = renderers + Runtime.view_classes.values.uniq
        {
          classes:, routes: Routes.by_helper(@app), default_segments: Routes.default_segments(@app, renderers), templates:,
          other_url_methods: hosts.flat_map(&:ancestors).uniq.flat_map { |mod| own_methods(mod).grep(/_(path|url)\z/) }.uniq,
          answers_anything: hosts.any? { |klass| klass.instance_method(:method_missing).then { |found| found.source_location && !Framework.rails?(found) } },
          framework: Framework.methods_by_receiver,
          signatures: Dir.glob("sig/**/*.rbs", base: @app.root.to_s).map { |file| @app.root.join(file).read(encoding: "UTF-8").scrub }
        }
      end

      private

      #: () -> Hash[String, Hash[Symbol, untyped]]
      def classes
        paths = @sources.to_set(&:path)
        own = ObjectSpace.each_object(Module).select { |mod| (file = file_of(mod)) && paths.include?(file) }
        all = Set.new.compare_by_identity
        (own + Models.all.select { |model| file_of(model) }).each { |mod| gather(mod, all) }
        all.to_h { |mod| [NAME.bind_call(mod), describe(mod, all, foreign: !paths.include?(file_of(mod).to_s))] }
      end

      # With whatever its declaration in RBS must mention.
      #: (untyped, Set[untyped]) -> void
      def gather(mod, all)
        return unless all.add?(mod)

        outer = NAME.bind_call(mod).deconstantize
        gather(Object.const_get(outer), all) unless outer.empty?
        parent = superclass_of(mod)
        gather(parent, all) if parent
      end

      # Ruby's own may be generic, or declared with another superclass.
      #: (untyped) -> Class?
      def superclass_of(mod)
        parent = mod.superclass if Class === mod
        parent if parent && file_of(parent)&.end_with?(".rb") && !file_of(parent)&.start_with?(RbConfig::CONFIG["rubylibdir"])
      end

      # Nil unless its name leads to it.
      #: (untyped) -> String?
      def file_of(mod)
        name = NAME.bind_call(mod)
        return unless name&.match?(PLAIN_NAME) && Object.const_defined?(name) && !Object.autoload?(name[/\w+/]) && Object.const_get(name).equal?(mod)

        Object.const_source_location(name)&.first
      rescue NameError
        nil # A private constant.
      end

      #: (untyped, Set[untyped], foreign: bool) -> Hash[Symbol, untyped]
      def describe(mod, all, foreign:)
        facts = {
          is_module: !(Class === mod), is_foreign: foreign, is_engines: !file_of(mod).to_s.start_with?("#{@app.root}/app/"),
          superclass: (superclass_of(mod)&.then { |parent| NAME.bind_call(parent) } unless foreign),
          ancestors: mod.ancestors.select { |ancestor| all.include?(ancestor) }.map { |ancestor| NAME.bind_call(ancestor) }
        }
        return facts.merge(renderer(mod)) if mod <= ::AbstractController::Base
        return facts unless Object.const_defined?(:ActiveRecord) && mod <= ::ActiveRecord::Base

        facts.merge(role: :model, model: (Models.describe(mod, @schema) if Models.concrete?(mod)))
      end

      #: (untyped) -> Hash[Symbol, untyped]
      def renderer(klass)
        folder = klass.controller_path
        is_controller = klass <= ::ActionController::Metal
        {
          role: is_controller ? :controller : :mailer, view_folder: folder, helper_methods: klass.try(:_helper_methods).to_a,
          segments: is_controller ? @segments.values_at(folder, nil).flatten.compact : []
        }
      end

      # Nil if the app adds view paths as it serves, or has a resolver that reads no folder.
      #: () -> Array[String]?
      def templates
        resolvers = ::ActionView::PathRegistry.all_resolvers
        return if !resolvers.all?(::ActionView::FileSystemResolver) || @sources.any? { |source| source.ruby.to_s.b.match?(/(ap|pre)pend_view_path|view_paths =/) }

        resolvers.flat_map(&:all_template_paths).map(&:virtual).select(&:valid_encoding?)
      end

      #: (Module) -> Array[Symbol]
      def own_methods(mod) = mod.instance_methods(false) + mod.private_instance_methods(false)
    end
  end
end
