# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Records
      # The stretches of one offset that each time zone has lately been asked about.
      module Periods
        # Seconds since the epoch; `ends` is the first that belongs to the next period. Nil is for ever.
        class Span
          # @rbs @starts: Integer?
          # @rbs @ends: Integer?

          attr_reader :period #: untyped

          #: (untyped) -> void
          def initialize(period)
            @starts = period.start_transition&.timestamp_value
            @ends = period.end_transition&.timestamp_value
            @period = period
          end

          #: (Integer) -> bool
          def cover?(second)
            starts, ends = @starts, @ends
            (starts.nil? || starts <= second) && (ends.nil? || second < ends)
          end
        end

        ZONES = 1024
        EACH_ZONE = 32
        NONE = [].freeze #: Array[Span]

        # `zone.period_for_utc(time)`. Nil if the zone's rules are not TZInfo's own.
        #: (untyped, Time) -> untyped
        def self.at(zone, time)
          spans = @by_zone[zone] || NONE
          second = time.to_i
          at = 0
          at += 1 while (span = spans[at]) && !span.cover?(second)
          span ? span.period : learn(zone, time)
        end

        #: () -> void
        def self.forget
          @by_zone = {}.compare_by_identity
        end

        #: (untyped, Time) -> untyped
        def self.learn(zone, time)
          return unless [::TZInfo::DataTimezone, ::TZInfo::LinkedTimezone].include?(Native.class_of(zone.tzinfo))

          forget if @by_zone.size >= ZONES
          period = zone.period_for_utc(time)
          @by_zone[zone] = [Span.new(period), *(@by_zone[zone] || NONE).first(EACH_ZONE - 1)]
          period
        end
        private_class_method :learn

        forget
      end
    end
  end
end
