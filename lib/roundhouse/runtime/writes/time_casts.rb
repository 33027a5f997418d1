# frozen_string_literal: true

require_relative "../records/timestamps"

module Roundhouse
  module Runtime
    module Writes
      # Assigning a time to a datetime column, as each save does with its timestamps. To drop the digits that the column lacks,
      # Rails goes through `change`, which searches the zone's rules twice more.
      module TimeCasts
        CONVERSION = Records::Timestamps::CONVERSION
        MULTIPARAMETER = "ActiveModel::Type::Helpers::AcceptsMultiparameterTime::InstanceMethods"
        TIME_VALUE = "ActiveModel::Type::Helpers::TimeValue"
        # The nanoseconds in the last digit that is kept, by precision.
        STEPS = (0..6).to_h { |precision| [precision, 10**(9 - precision)] }.freeze #: Hash[Integer, Integer]

        module TimeZoneConverter
          #: (untyped) -> untyped
          def cast(value)
            subtype = __getobj__
            zoned = TimeCasts.cut(value, subtype.precision) if Native.class_of(value).equal?(::Time) && CONVERTER.covers?(self) && DATETIME.covers?(subtype)
            PATH.verified(zoned) { _roundhouse_stock_cast(value) } || _roundhouse_stock_cast(value)
          end

          # Rails delegates this to the column's type, which casts the time again and cuts it twice more.
          #: (untyped) -> untyped
          def serialize(value)
            subtype = __getobj__
            step = STEPS[subtype.precision] if Native.class_of(value).equal?(::ActiveSupport::TimeWithZone) && STORED.covers?(subtype)
            return super unless step && value.nsec % step == 0 && subtype.is_utc?

            value.utc? ? value : value.getutc
          end
        end

        PATH = Linker::FastPath.new(:time_casts) #: Linker::FastPath
        PATH.replaces CONVERSION, with: TimeZoneConverter
        PATH.verifies_by { |time| [time, time.class, time.zone, time.utc_offset] }
        PATH.assumptions.include(Records::Timestamps::PATH.assumptions)
        PATH.assumptions.tap do |assume|
          assume.skips "ActiveSupport::TimeWithZone", :change, :time, :nsec, :incorporate_utc_offset, :is_a?, :respond_to?, :acts_like?, :acts_like_time?
          assume.skips "ActiveSupport::TimeZone", :periods_for_local
          assume.skips "Time", :change
          assume.skips_super CONVERSION, :cast, :serialize
        end

        CONVERTER = PATH.guard({}, chains: {user_input_in_time_zone: []}) #: Linker::Guard
        DATETIME = PATH.guard(
          {"ActiveModel::Type::DateTime" => %i[cast_value type], TIME_VALUE => %i[user_input_in_time_zone apply_seconds_precision]},
          chains: {cast: [MULTIPARAMETER, "ActiveModel::Type::Value"]}
        ) #: Linker::Guard

        STORED = PATH.guard(
          {"ActiveModel::Type::DateTime" => %i[cast_value], MULTIPARAMETER => %i[serialize], TIME_VALUE => %i[serialize_cast_value apply_seconds_precision]},
          chains: {cast: [MULTIPARAMETER, "ActiveModel::Type::Value"]}
        ) #: Linker::Guard

        # Nil where there is nothing to drop, or only Rails can say.
        #: (Time, untyped) -> untyped
        def self.cut(time, precision)
          step, zone = STEPS[precision], ::Time.zone
          return unless step && time.utc? && time.nsec % step > 0 && Native.class_of(zone).equal?(::ActiveSupport::TimeZone)

          period = Times::Periods.at(zone, time) or return
          wall = ::Time.at(time.to_i + period.observed_utc_offset, (time.nsec - (time.nsec % step)) / 1000, :usec).utc
          ::ActiveSupport::TimeWithZone.new(nil, zone, wall, period)
        end
      end
    end
  end
end
