# frozen_string_literal: true

require_relative "periods"

module Roundhouse
  module Runtime
    module Times
      # A zone's offset at some moment, which `Time.current`, `in_time_zone` and each sum of times look up. TZInfo searches the rules every time.
      module Zones
        module TimeZone
          #: (untyped) -> untyped
          def period_for_utc(time)
            period = Periods.at(self, time) if Zones.plain?(self, time)
            PATH.verified(period) { _roundhouse_stock_period_for_utc(time) } || _roundhouse_stock_period_for_utc(time)
          end

          #: (untyped, ?untyped) -> untyped
          def period_for_local(time, dst = true)
            period = Periods.showing(self, time) if Zones.plain?(self, time)
            PATH.verified(period) { _roundhouse_stock_period_for_local(time, dst) } || _roundhouse_stock_period_for_local(time, dst)
          end

          #: (untyped) -> untyped
          def periods_for_local(time)
            period = Periods.showing(self, time) if Zones.plain?(self, time)
            PATH.verified(period && [period]) { _roundhouse_stock_periods_for_local(time) } || _roundhouse_stock_periods_for_local(time)
          end
        end

        PATH = Linker::FastPath.new(:time_zones) #: Linker::FastPath
        PATH.replaces "ActiveSupport::TimeZone", with: TimeZone
        Periods.use_in(PATH)

        ZONE = PATH.guard({"ActiveSupport::TimeZone" => %i[tzinfo]}) #: Linker::Guard

        #: (untyped, untyped) -> bool
        def self.plain?(zone, time) = Native.class_of(time).equal?(::Time) && time.utc? && ZONE.covers?(zone)
      end
    end
  end
end
