# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Times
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
        # No offset is as large.
        MARGIN = 2 * 86_400 #: Integer
        NONE = [].freeze #: Array[Span]

        # `zone.period_for_utc(time)`. Nil if the zone's rules are not TZInfo's own.
        #: (untyped, Time) -> untyped
        def self.at(zone, time) = span_at(zone, time)&.period

        # The only period in which clocks show this time. Nil within two days of a change, where there may be none or several.
        #: (untyped, Time) -> untyped
        def self.showing(zone, wall)
          span, second = span_at(zone, wall), wall.to_i
          span.period if span&.cover?(second - MARGIN) && span.cover?(second + MARGIN)
        end

        # What a path assumes of TZInfo when it asks here instead.
        #: (Linker::FastPath) -> void
        def self.use_in(path)
          path.on_change { forget }
          %w[Data Linked].each { |kind| path.assumptions.skips "TZInfo::#{kind}Timezone", :period_for_utc, :period_for, :period_for_local, :periods_for_local }
          %w[ConstantOffset Transitions].each { |kind| path.assumptions.skips "TZInfo::DataSources::#{kind}DataTimezoneInfo", :period_for, :periods_for_local }
          path.assumptions.skips "TZInfo::Timestamp.", :for
        end

        #: (untyped, Time) -> Span?
        def self.span_at(zone, time)
          spans = @by_zone[zone] || NONE
          second = time.to_i
          at = 0
          at += 1 while (span = spans[at]) && !span.cover?(second)
          span || learn(zone, time)
        end

        #: () -> void
        def self.forget
          @by_zone = {}.compare_by_identity
        end

        #: (untyped, Time) -> Span?
        def self.learn(zone, time)
          return unless [::TZInfo::DataTimezone, ::TZInfo::LinkedTimezone].include?(Native.class_of(zone.tzinfo))

          forget if @by_zone.size >= ZONES
          Span.new(zone.tzinfo.period_for_utc(time)).tap { |span| @by_zone[zone] = [span, *(@by_zone[zone] || NONE).first(EACH_ZONE - 1)] }
        end
        private_class_method :span_at, :learn

        forget
      end
    end
  end
end
