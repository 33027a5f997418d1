# frozen_string_literal: true

require_relative "../times/periods"

module Roundhouse
  module Runtime
    module Records
      # Puts a stored timestamp in the zone that is in force when it is first read, without searching the zone's rules again.
      #
      # Parsing stays Rails'. A Time that Ruby has parsed is marshalled to other bytes than an equal one made through the C API.
      module Timestamps
        CONVERSION = "ActiveRecord::AttributeMethods::TimeZoneConversion::TimeZoneConverter"

        module TimeZoneConverter
          #: (untyped) -> untyped
          def deserialize(value)
            subtype = __getobj__
            usual = Native.class_of(value).equal?(::String) && CONVERTER.covers?(self) && DATETIME.covers?(subtype)
            time = subtype.__send__(:fast_string_to_time, value) if usual
            return _roundhouse_stock_deserialize(value) unless Native.class_of(time).equal?(::Time)

            PATH.verified(Timestamps.in_zone(time)) { _roundhouse_stock_deserialize(value) } || convert_time_to_time_zone(time)
          end

          private

          #: (untyped) -> untyped
          def convert_time_to_time_zone(value)
            # A time of day may be moved to another date.
            zoned = Timestamps.in_zone(value) if Native.class_of(value).equal?(::Time) && PATH.active? && type != :time
            PATH.verified(zoned) { _roundhouse_stock_convert_time_to_time_zone(value) } || _roundhouse_stock_convert_time_to_time_zone(value)
          end
        end

        PATH = Linker::FastPath.new(:timestamps) #: Linker::FastPath
        PATH.replaces CONVERSION, with: TimeZoneConverter
        Times::Periods.use_in(PATH)
        # Times are equal whatever their zones.
        PATH.verifies_by { |time| [time, time.class, time.zone, time.utc_offset] }
        PATH.assumptions.tap do |assume|
          assume.skips_super CONVERSION, :deserialize
          assume.skips "Time", :acts_like?, :acts_like_time?, :in_time_zone, :time_with_zone
          assume.skips "Time.", :find_zone!
          assume.skips "ActiveSupport::TimeZone.", :[]
          assume.skips "ActiveSupport::TimeZone", :period_for_utc
          assume.skips "ActiveSupport::TimeWithZone", :initialize, :period
        end

        CONVERTER = PATH.guard({CONVERSION => %i[convert_time_to_time_zone]}) #: Linker::Guard
        DATETIME = PATH.guard({"ActiveModel::Type::Value" => %i[deserialize], "ActiveModel::Type::DateTime" => %i[cast_value type]},
          chains: {cast: %w[ActiveModel::Type::Helpers::AcceptsMultiparameterTime::InstanceMethods ActiveModel::Type::Value]}) #: Linker::Guard

        # `time.in_time_zone`, or nil where only Rails can say.
        #: (Time) -> untyped
        def self.in_zone(time)
          zone = ::Time.zone
          period = Times::Periods.at(zone, time) if time.utc? && Native.class_of(zone).equal?(::ActiveSupport::TimeZone)
          ::ActiveSupport::TimeWithZone.new(time, zone, nil, period) if period
        end
      end
    end
  end
end
