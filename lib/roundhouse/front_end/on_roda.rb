# frozen_string_literal: true

require "pathname"

module Roundhouse
  module FrontEnd
    # A Roda app, perhaps with Sequel, that a config.ru puts together.
    class OnRoda
      # @rbs @root: String

      # Rack has no hook for the end of a config.ru, but asks its builder for the app straight after.
      module AfterRackup
        #: () -> untyped
        def to_app = super.tap { FrontEnd.current.loaded }
      end

      # Freezing a database freezes its adapter's dataset class, well before the app is loaded.
      module BeforeFreezing
        #: () -> untyped
        def freeze
          Runtime::SequelRows::PATH.install_ahead if defined?(::Sequel::SQLite::Dataset) && !::Sequel::SQLite::Dataset.frozen?
          super
        end
      end

      # What config.ru gave.
      attr_accessor :rack_app #: untyped

      #: (String) -> void
      def initialize(root)
        @root = root
        @started = false
        @loaded = false
      end

      # Installs the loader now, and links once the app is loaded.
      #: () -> void
      def set_up
        return if @started

        @started = true
        Roundhouse.boot.load_tree
        ::Rack::Builder.prepend(AfterRackup)
      end

      #: () -> bool
      def set_up? = @started

      #: () -> void
      def loaded
        return if @loaded || !defined?(::Roda)

        @loaded = true
        Roundhouse.boot.link
      end

      # It stands for the app too: `Settings` and `Roots` ask it for `root` and `config.roundhouse`.
      #: () -> self
      def app = self

      #: () -> self
      def config = self

      #: () -> Hash[Symbol, untyped]
      def roundhouse = Roundhouse.options

      #: () -> String
      def name = "Roda"

      #: () -> String
      def version = Gem.loaded_specs["roda"]&.version.to_s

      attr_reader :root #: String

      # As rackup takes it.
      #: () -> String
      def environment = ENV.fetch("RACK_ENV", "development")

      # The release whose own file this is. Nil for a patch, which one of Sequel's extensions is too.
      #: (String?) -> String?
      def release_holding(file) = file ? file[%r{/((?:roda|sequel)-[\d.]+)/lib/(?:roda|sequel)(?!/extensions)}, 1] : "#{name} #{version}"

      #: () -> Hash[String, untyped]
      def identity = {"roda" => version}

      #: () -> bool
      def reloading? = environment == "development"

      #: () -> bool
      def eager? = environment != "test"

      #: () -> bool
      def in_task? = false

      #: () -> void
      def add_paths
        require_relative "../runtime/roda/branches"
        return unless Gem.loaded_specs.key?("sequel")

        require "sequel/core"
        require_relative "../runtime/sequel/rows"
        ::Sequel::Database.prepend(BeforeFreezing)
      end

      # Which plugins and adapter the app uses is known only once it is loaded.
      #: () -> void
      def add_late_paths = require_relative("../runtime/roda/layer")

      #: (Tree, Array[Tree::Lowered]) { () -> void } -> void
      def start(_tree, _templates) = yield

      #: (Roots, Settings) -> untyped
      def reflection(roots, settings)
        require_relative "../reflection/roda_app"
        Reflection::RodaApp.new(root, roots, settings)
      end

      # Roda has no logger of its own.
      #: (Symbol, String) -> void
      def log(_level, line) = $stderr.puts(line) # standard:disable Style/StderrPuts -- `warn` is silent under -W0

      # Nor events, nor an error reporter. The log line has said it all.
      #: (String, Hash[Symbol, untyped]) -> void
      def announce(_event, _payload)
      end

      #: (Exception) -> void
      def report(_error)
      end
    end
  end
end
