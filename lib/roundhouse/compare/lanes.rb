# frozen_string_literal: true

require "tmpdir"
require_relative "lane"

module Roundhouse
  module Compare
    # Starts lanes that share one snapshot of the data and one secret, and leaves nothing of them behind.
    class Lanes
      # @rbs @app: App
      # @rbs @scratch: String
      # @rbs @started: Array[Lane]
      # @rbs @env: Hash[String, String?]

      #: [T] (App) { (Lanes) -> T } -> T
      def self.open(app)
        Dir.mktmpdir("roundhouse") do |scratch|
          lanes = new(app, scratch)
          yield lanes
        ensure
          lanes&.stop
        end
      end

      #: (App, String) -> void
      def initialize(app, scratch)
        @app = app
        @scratch = scratch
        @started = []
        # Left to make a dummy secret each, two lanes would race to write it.
        @env = app.own_secret? ? {} : {"SECRET_KEY_BASE" => Random.urandom(64).unpack1("H*").to_s}
      end

      # Boots one lane for each name, each with its own `worker_class.new(root, scratch, *arguments)`.
      #: (Array[Symbol], untyped, *untyped, ?env: Hash[String, String?]) -> Array[Lane]
      def start(names, worker_class, *arguments, env: {})
        recipe = [worker_class, @app.root, @scratch, *arguments]
        names.each { |name| @started << Lane.new(name, recipe, @env.merge(env), @scratch) }
        @started.last(names.size).each(&:reply)
      end

      #: () -> void
      def stop = @started.each(&:stop)
    end
  end
end
