# frozen_string_literal: true

require_relative "lanes"
require_relative "report"
require_relative "verdict"

module Roundhouse
  module Compare
    # Serves the same requests in a stock process and a lowered one.
    class Comparison
      # @rbs @lanes: Lanes
      # @rbs @options: Options
      # @rbs @pins: Pins

      #: (Lanes, Options) -> void
      def initialize(lanes, options)
        @lanes = lanes
        @options = options
        @pins = Pins.new
      end

      #: () -> Report
      def run
        pair = @lanes.start(%i[stock lowered], Walker, @options, @pins)
        stock, lowered = pair.fetch(0), pair.fetch(1)
        lowered.call(:confirm_linked)

        # One lane after the other: each may hold a transaction whose locks the other would wait on.
        expected, paths = walk_stock(stock, @options.paths, @options.limit)
        actual, _, failure = lowered.call(:walk, paths, 0)
        # Asked again, since a patch made during a request can unlink everything.
        status = lowered.call(:confirm_linked)
        lowered.stop

        verdicts = Verdict.all(expected, actual, unserved: failure) do
          walk_stock(@lanes.start(%i[stock], Walker, @options, @pins).fetch(0), paths, 0).first
        end
        Report.new(verdicts, status)
      end

      private

      #: (Lane, Array[String], Integer) -> [Array[Observation], Array[String]]
      def walk_stock(lane, paths, limit)
        observations, visited, failure = lane.call(:walk, paths, limit)
        lane.stop
        raise Error, failure if failure

        # Two lanes that fail alike, for want of a database say, agree without proving anything.
        if observations.all?(&:crashed?)
          cause = observations.first[:exceptions].first(4).join("\n").force_encoding(Encoding::UTF_8).scrub
          raise Error, "every request failed on stock Rails, so there is nothing to compare.\n#{cause}".chomp
        end
        [observations, visited]
      end
    end
  end
end
