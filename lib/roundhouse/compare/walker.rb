# frozen_string_literal: true

require_relative "crawl"
require_relative "observer"
require_relative "pins"
require_relative "sandbox"

module Roundhouse
  module Compare
    # The part of `compare` that runs in a lane's process: it signs in, visits pages and observes each request.
    class Walker
      # @rbs @sandbox: Sandbox
      # @rbs @options: Options
      # @rbs @pins: Pins

      #: (String, String, Options, Pins) -> void
      def initialize(root, scratch, options, pins)
        @sandbox = Sandbox.for(root, scratch, options)
        @options = options
        @pins = pins
      end

      # Pinned from the first initializer on, so that a value drawn at boot is the same in each lane.
      #: () -> nil
      def boot
        @sandbox.boot { @pins.install(@sandbox.patches) }
        nil
      end

      #: () -> String
      def confirm_linked = Linked.confirm

      # Returns the observations, the paths visited, and the failure that cut the walk short, if any.
      #: (Array[String], Integer) -> [Array[Observation], Array[String], String?]
      def walk(paths, limit)
        observer = Observer.new(@sandbox.journal, @pins, events: @options.events)
        observer.install(@sandbox.patches)
        visited = @sandbox.transactions.rolled_back { visit(paths, limit, observer) }
        [observer.observations, visited, nil]
      rescue Error => error
        [observer&.observations || [], [], error.message]
      end

      private

      #: (Array[String], Integer, Observer) -> Array[String]
      def visit(paths, limit, observer)
        browser = @pins.step { @sandbox.signed_in_browser(observer) }
        Crawl.new(browser, paths, limit).each do |path|
          # Twice: the first request fills caches and records fast paths, and the second one uses them.
          browser.get(path)
          browser.get(path)
        end
      end
    end
  end
end
