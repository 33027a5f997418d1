# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Writes
      # A time as the database is given it, in one step where Rails formats the seconds and their fraction apart.
      module QuotedTimes
        FORMAT = "%Y-%m-%d %H:%M:%S"
        # The bytes in `2026-01-02T03:04:05.000006Z`, and where its `T` and its fraction are.
        LENGTH = 27
        DIVIDER = 10
        FRACTION = 19
        SPACE = " ".ord

        module Quoting
          #: (untyped) -> String
          def quoted_date(value)
            text = QuotedTimes.text(value) if PATH.active? && default_timezone == :utc && ::Time::DATE_FORMATS[:db] == FORMAT
            PATH.verified(text) { _roundhouse_stock_quoted_date(value) } || _roundhouse_stock_quoted_date(value)
          end
        end

        PATH = Linker::FastPath.new(:quoted_times) #: Linker::FastPath
        PATH.assumptions.loads "ActiveRecord::ConnectionAdapters::AbstractAdapter"
        PATH.replaces "ActiveRecord::ConnectionAdapters::Quoting", with: Quoting
        PATH.assumptions.tap do |assume|
          assume.skips "Time", :to_fs, :acts_like?, :acts_like_time?, :strftime
          assume.skips "ActiveSupport::TimeWithZone", :to_fs, :acts_like?, :acts_like_time?, :utc, :utc?, :getutc, :usec
          assume.expects("Ruby formats times as usual", watching: {"Time" => %i[xmlschema]}) do
            [nil, ::Time.method(:xmlschema).source_location&.first].include?(::Time.instance_method(:xmlschema).source_location&.first)
          end
        end

        # Nil for a local time, and for a year that has not four digits.
        #: (untyped) -> String?
        def self.text(value)
          time = Native.class_of(value).equal?(::ActiveSupport::TimeWithZone) ? value.utc : value
          text = time.xmlschema(6) if Native.class_of(time).equal?(::Time) && time.utc?
          return unless text && text.bytesize == LENGTH

          text.force_encoding(Encoding::UTF_8).setbyte(DIVIDER, SPACE)
          (time.usec > 0) ? text.chop! : text.byteslice(0, FRACTION)
        end
      end
    end
  end
end
