# frozen_string_literal: true

module Roundhouse
  module Compare
    # Tells the app's backtrace frames, which must not change, from the framework's, which lowering removes.
    class OwnFrames
      # @rbs @root: String
      # @rbs @engines: Array[String]
      # @rbs @foreign: Array[String]

      # A frame as Rails logs one from outside the app: "rack (3.2.0) lib/rack/etag.rb:29:in 'call'", or a full path.
      LOGGED = %r{(?:\A|\] )(?:[\w.-]+ \([\w.-]+\) \S+|(?<path>/\S+)|<internal:\S+):\d+:in [`'].*'\z}

      #: () -> void
      def initialize
        root = FrontEnd.current.root
        @root = "#{root}/"
        @engines = (FrontEnd.rails? ? ::Rails::Engine.subclasses : []).reject(&:abstract_railtie?).map { |engine| "#{engine.root}/app/" }
        tree = File.expand_path(ENV.fetch("ROUNDHOUSE_DIR", ".roundhouse"), root)
        @foreign = ["#{root}/vendor", tree, File.dirname(__FILE__, 2), *Gem.path].map { |path| "#{path}/" }
      end

      # Paths and lines only: a compiled template's method has a different name in each process.
      #: (Exception) -> Array[String]
      def of(error)
        frames = (error.backtrace || []).select { |frame| own?(frame) }
        frames.map { |frame| frame.delete_prefix(@root).sub(/:in [`'].*\z/m, "") }
      end

      #: (String) -> bool
      def foreign_in_log?(line)
        match = LOGGED.match(line) or return false

        !own?(match[:path].to_s.dup.force_encoding(@root.encoding))
      end

      private

      #: (String) -> bool
      def own?(frame)
        frame.start_with?(*@engines) || (frame.start_with?(@root) && !frame.start_with?(*@foreign))
      end
    end
  end
end
