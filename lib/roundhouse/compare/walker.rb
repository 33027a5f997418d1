# frozen_string_literal: true

require_relative "crawl"
require_relative "observer"
require_relative "pins"
require_relative "sandbox"
require_relative "submissions"
require_relative "writes"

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
        visited = Crawl.new(browser, paths, limit).each do |path|
          # Twice: the first request fills caches and records fast paths, and the second one uses them.
          browser.get(path)
          browser.get(path)
        end
        Writes.read(@options.writes).product([1, 2]) { |write, number| perform(write, number, browser, observer) }
        Submissions.new(browser).send_from(visited) if @options.forms
        visited
      end

      #: (Writes::Write, Integer, Browser, Observer) -> void
      def perform(write, number, browser, observer)
        return write.perform(browser) unless write.job

        observer.observe("JOB #{write.name}") do
          write.run_job(browser, number)
          Response.new(200, {}, "")
        end
      end
    end
  end
end
