# frozen_string_literal: true

require_relative "../compare/lanes"
require_relative "results"
require_relative "schedule"
require_relative "table"

module Roundhouse
  module Bench
    # Warms both lanes up, then times them in turns.
    class Race
      # @rbs @lanes: Compare::Lanes
      # @rbs @options: Compare::Options
      # @rbs @schedule: Schedule

      #: (Compare::Lanes, Compare::Options, Schedule) -> void
      def initialize(lanes, options, schedule)
        @lanes = lanes
        @options = options
        @schedule = schedule
      end

      # Yields the name of each stage as it begins.
      #: () { (String) -> void } -> Results
      def run
        yield "Warming up"
        # Verification runs the stock path beside each fast one.
        pair = @lanes.start(%i[stock lowered], Timer, @options, env: {"ROUNDHOUSE_VERIFY" => nil})
        stock, lowered = pair.fetch(0), pair.fetch(1)
        names = stock.call(:names)
        pair.each { |lane| lane.ask(:turn, names.map { @schedule.warmup }) }.each(&:reply)

        yield "Timing"
        # Both lanes serve the same number of requests, so their memory can be compared.
        pace, = pair.map { |lane| lane.call(:turn, names.map { Schedule::PACING_REQUESTS }) }
        counts = pace.fetch(:pages).map { |page| @schedule.requests_per_turn((page.fetch(:seconds) - page.fetch(:gc_seconds)) / Schedule::PACING_REQUESTS) }
        rounds = Array.new(@schedule.rounds) do |round|
          # Neither lane always goes first.
          pair.rotate(round).to_h { |lane| [lane.name, lane.call(:turn, counts)] }
        end
        Results.new(names, rounds, stock.call(:platform).merge(lowered_lane: lowered.call(:confirm_linked)))
      end
    end
  end
end
