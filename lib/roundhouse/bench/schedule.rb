# frozen_string_literal: true

require_relative "../error"

module Roundhouse
  module Bench
    # How long to warm up, and how long to measure.
    class Schedule
      # In a large app YJIT compiles a method on its 120th call.
      DEFAULT_WARMUP = 200
      DEFAULT_ROUNDS = 40
      # For each page, to learn how long a request takes.
      PACING_REQUESTS = 10
      # Short turns put both lanes under the same conditions on a busy machine.
      TURN_SECONDS = 0.05

      attr_reader :warmup #: Integer
      attr_reader :rounds #: Integer

      #: () -> void
      def initialize
        @warmup = DEFAULT_WARMUP
        @rounds = DEFAULT_ROUNDS
      end

      #: (OptionParser) -> void
      def define_on(parser)
        parser.on("--warmup N", Integer, "Untimed requests for each page (default: #{warmup})") { |count| @warmup = at_least(1, count, "--warmup") }
        parser.on("--rounds N", Integer, "Timed turns for each lane (default: #{rounds})") { |count| @rounds = at_least(2, count, "--rounds") }
      end

      #: (Float) -> Integer
      def requests_per_turn(seconds_each)
        (TURN_SECONDS / [seconds_each, 1e-5].max).ceil
      end

      private

      #: (Integer, Integer, String) -> Integer
      def at_least(minimum, count, option)
        raise Error, "#{option} must be at least #{minimum}, not #{count}" if count < minimum

        count
      end
    end
  end
end
