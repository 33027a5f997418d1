# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Json
      # A time with a zone, in `as_json` and inside the data that the encoder writes.
      # It is a path of its own because many apps change how times are written.
      module Times
        module TimeWithZone
          #: (?untyped) -> untyped
          def as_json(options = nil)
            # Where Rails notes that a time is in UTC, it has Ruby format it, and that is as quick.
            precision = Times.precision unless @is_utc
            return _roundhouse_stock_as_json(options) unless precision

            stamp = Native.json_time(self, ::ActiveSupport::TimeWithZone, precision)
            PATH.verified(stamp) { _roundhouse_stock_as_json(options) } || _roundhouse_stock_as_json(options)
          end
        end

        FORMATTERS = %i[strftime xmlschema iso8601].freeze

        PATH = Linker::FastPath.new(:json_times) #: Linker::FastPath
        PATH.replaces "ActiveSupport::TimeWithZone", with: TimeWithZone
        PATH.assumptions.tap do |assume|
          assume.skips "ActiveSupport::TimeWithZone", :as_json, :xmlschema, :initialize, :time, :utc, :period, :zone, :utc?, :utc_offset,
            :formatted_offset, :incorporate_utc_offset
          assume.reads "ActiveSupport::TimeWithZone", :PRECISIONS
          assume.skips "ActiveSupport::TimeZone.", :seconds_to_utc_offset
          assume.reads "ActiveSupport::TimeZone", :UTC_OFFSET_WITH_COLON
          %w[TransitionsTimezonePeriod OffsetTimezonePeriod TimezoneOffset].each do |name|
            assume.skips "TZInfo::#{name}", :abbreviation, :observed_utc_offset
          end
          # Before Ruby 3.4 two of them are in the time library, whose version Rails does not fix.
          assume.expects("Ruby formats times as usual", watching: {"Time" => FORMATTERS}) do
            library, = ::Time.method(:xmlschema).source_location
            FORMATTERS.all? { |name| [nil, library].include?(::Time.instance_method(name).source_location&.first) }
          end
          assume.expects("the system's clock counts no leap seconds") { ::Time.utc(2020).to_i == 1_577_836_800 }
        end

        # Nil when Rails must write times itself.
        #: () -> untyped
        def self.precision
          settings = ::ActiveSupport::JSON::Encoding
          settings.time_precision if PATH.active? && settings.use_standard_json_time_format
        end
      end
    end
  end
end
