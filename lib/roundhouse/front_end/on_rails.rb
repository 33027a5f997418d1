# frozen_string_literal: true

module Roundhouse
  module FrontEnd
    # A Rails app.
    class OnRails
      OWN_GEM = %r{/(?:action|active)[a-z]+[-/]}
      OWN_FOLDER = %r{/lib/(?:action_(?:view|dispatch|controller)|active_(?:job|model|record|support)|abstract_controller|arel)/}

      # What `Settings`, `Roots` and reflection are given.
      attr_reader :app #: untyped

      #: (untyped) -> void
      def initialize(app)
        @app = app
      end

      #: () -> String
      def name = "Rails"

      #: () -> String
      def version = ::Rails.version

      #: () -> String
      def root = app.root.to_s

      #: () -> String
      def environment = ::Rails.env.to_s

      # The release whose own file this is. Nil for a patch. A definition with no file is the framework's.
      #: (String?) -> String?
      def release_holding(file) = ("#{name} #{version}" if file.nil? || (file.match?(OWN_FOLDER) && file.match?(OWN_GEM)))

      # A tree made under any other is refused.
      #: () -> Hash[String, untyped]
      def identity = {"rails" => version, "app" => app.class.name}

      #: () -> untyped
      def rack_app = app

      #: () -> bool
      def reloading? = app.config.reloading_enabled?

      #: () -> bool
      def eager? = app.config.eager_load

      #: () -> boolish
      def in_task? = defined?(::Rake.application) && ::Rake.application.top_level_tasks.any? && !app.config.rake_eager_load

      #: () -> void
      def add_paths = Dir[File.expand_path("../runtime/*.rb", __dir__.to_s)].each { |layer| require layer }

      #: () -> void
      def add_late_paths = Runtime.add_late

      # Takes the lowered templates. The block links.
      #: (Tree, Array[Tree::Lowered]) { () -> void } -> void
      def start(tree, templates)
        Runtime::Templates.use(templates)
        yield
        Runtime.warm_up(tree.preloads(Roots.new(app))) if eager?
      end

      #: (Roots, Settings) -> untyped
      def reflection(roots, settings)
        require_relative "../reflection/rails_app"
        Reflection::RailsApp.new(app, roots, settings)
      end

      #: (Symbol, String) -> void
      def log(level, line) = ::Rails.logger&.public_send(level, line)

      #: (String, Hash[Symbol, untyped]) -> void
      def announce(event, payload) = ::ActiveSupport::Notifications.instrument(event, payload)

      #: (Exception) -> void
      def report(error) = ::Rails.error.report(error, handled: true, severity: :error, source: "roundhouse")
    end
  end
end
