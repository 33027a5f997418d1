# frozen_string_literal: true

require_relative "browser"
require_relative "journal"
require_relative "journey"
require_relative "linked"
require_relative "observer"
require_relative "outbox"
require_relative "patches"
require_relative "pins"
require_relative "private_cache"
require_relative "transactions"
require_relative "verdict"

module Roundhouse
  module Compare
    # Serves a test's requests stock and lowered in the test's own process, which it leaves as it found it.
    class InProcess
      # @rbs @journey: Journey
      # @rbs @events: bool
      # @rbs @pins: Pins
      # @rbs @verdicts: Array[Verdict]
      # @rbs @unlinked: String?

      # The last response, which is the same in both lanes unless there is a `failure`.
      attr_reader :response #: untyped

      #: (untyped, ?events: bool) -> void
      def initialize(requests, events: false)
        @journey = Journey.new(requests)
        @events = events
        @pins = Pins.new
        @verdicts = []
        @unlinked = nil
      end

      #: () -> self
      def run
        return self if (@unlinked = Linked.problem)

        # The first run is thrown away: it pays for what a process does only once, which the other lane would not repeat.
        stock = Roundhouse.stock { Array.new(2) { serve }.last }
        # Twice: the first run records fast paths, and the second one uses them.
        2.times do
          @verdicts = Verdict.all(stock, serve) { Roundhouse.stock { serve } }
          break unless @verdicts.all?(&:same?)
        end
        @unlinked = Linked.problem
        self
      end

      #: () -> bool
      def different? = @verdicts.any?(&:different?)

      # Why the lanes were not shown to agree, or nil if they were.
      #: () -> String?
      def failure
        (@verdicts.find(&:different?) || @verdicts.find(&:unstable?))&.explanation || @unlinked&.upcase_first
      end

      private

      #: () -> Array[Observation]
      def serve
        journal = Journal.new
        pins = @pins.dup
        observer = Observer.new(journal, pins, events: @events)
        Patches.during do |patches|
          [PrivateCache.new(journal), Outbox.new(journal), pins, observer].each { |part| part.install(patches) }
          browser = Browser.new(observer:)
          Transactions.new(rewind_sequences: ::Rails.env.test?) { true }.rolled_back { @journey.call(browser) }
          @response = browser.response or raise ArgumentError, "the callable made no request"
        end
        observer.observations
      end
    end
  end
end
