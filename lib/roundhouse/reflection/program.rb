# frozen_string_literal: true

require_relative "classes"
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
          signatures: Classes.signatures(@app.root.to_s)
        }
      end

      private

      #: () -> Hash[String, Hash[Symbol, untyped]]
      def classes = Classes.new(@sources).describe(Models.all) { |mod, file| role(mod).merge(is_engines: !file.start_with?("#{@app.root}/app/")) }

      #: (untyped) -> Hash[Symbol, untyped]
      def role(mod)
        return renderer(mod) if mod <= ::AbstractController::Base
        return {} unless Object.const_defined?(:ActiveRecord) && mod <= ::ActiveRecord::Base

        {role: :model, model: (Models.describe(mod, @schema) if Models.concrete?(mod))}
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
