# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Times
      # `7.days.ago` and `time + 1.week`. Rails moves a date and builds a time from its fields, where the wall clock's days are all as long.
      module Durations
        SECONDS = {days: 86_400, weeks: 604_800}.freeze #: Hash[Symbol, Integer]
        # From 1684 to 4221, clear of the change of calendar.
        PLAIN_YEARS = (-9_000_000_000..71_000_000_000) #: Range[Integer]

        module Duration
          private

          #: (Integer, ?untyped) -> untyped
          def sum(sign, time = ::Time.current)
            moved = Durations.moved(time, sign, @parts) if @parts.size == 1
            PATH.verified(moved) { _roundhouse_stock_sum(sign, time) } || _roundhouse_stock_sum(sign, time)
          end
        end

        PATH = Linker::FastPath.new(:durations) #: Linker::FastPath
        PATH.replaces "ActiveSupport::Duration", with: Duration
        PATH.verifies_by { |time| [time, time.class, time.utc_offset] }
        PATH.assumptions.tap do |assume|
          assume.skips "Time", :advance, :change, :acts_like?, :acts_like_time?
          assume.skips "Date", :advance
          assume.expects("days have no leap seconds") { ::Time.utc(2017).to_i - ::Time.utc(2016, 12, 31).to_i == 86_400 }
        end

        ZONED = PATH.guard({"ActiveSupport::TimeWithZone" => %i[advance method_missing]}) #: Linker::Guard

        # Nil for anything but whole days or weeks, from a time with a zone or in UTC.
        #: (untyped, Integer, Hash[Symbol, untyped]) -> untyped
        def self.moved(time, sign, parts)
          unit, count = parts.first
          seconds = SECONDS[unit] if unit
          return unless seconds && Integer === count && PATH.active?

          zoned = ::ActiveSupport::TimeWithZone.equal?(Native.class_of(time)) && ZONED.covers?(time)
          wall = shift(zoned ? time.time : time, sign * count * seconds)
          (wall && zoned) ? time.__send__(:wrap_with_time_zone, wall) : wall
        end

        # Rails drops what is finer than a nanosecond.
        #: (untyped, Integer) -> Time?
        def self.shift(wall, seconds)
          return unless Native.class_of(wall).equal?(::Time) && wall.utc? && PLAIN_YEARS.cover?(wall.to_i) && PLAIN_YEARS.cover?(wall.to_i + seconds)

          wall + seconds if 1_000_000_000 % wall.subsec.denominator == 0
        end

        private_class_method :shift
      end
    end
  end
end
