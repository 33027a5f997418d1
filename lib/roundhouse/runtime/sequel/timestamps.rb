# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Sequel reads a timestamp with `Time.parse`, which tries dozens of formats. A database writes one, which `Time.new` reads.
    module SequelTimestamps
      OWNER = "Sequel::SequelMethods"
      ZONES = [nil, :local, :utc].freeze #: Array[Symbol?]
      PLAIN = /\A[1-9]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01]) (?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,9})?\z/

      module Conversion
        private

        #: (untyped, untyped) -> untyped
        def convert_input_timestamp(value, zone)
          usual = value.instance_of?(String) && value.ascii_only? && PLAIN.match?(value) && SEQUEL.covers?(self) && Time.equal?(datetime_class)
          return _roundhouse_stock_convert_input_timestamp(value, zone) unless usual && ZONES.include?(zone)

          # Sequel too reads it as local time first, whatever the zone.
          time = Time.new(value)
          PATH.verified((zone == :utc) ? (time + time.utc_offset).utc : time) { _roundhouse_stock_convert_input_timestamp(value, zone) }
        end
      end

      PATH = Linker::FastPath.new(:sequel_timestamps) #: Linker::FastPath
      PATH.replaces OWNER, with: Conversion
      SEQUEL = PATH.guard({OWNER => %i[string_to_datetime _date_parse]}) #: Linker::Guard
      PATH.assumptions.expects("Time.parse is Ruby's own", watching: {"Time." => %i[parse]}) do
        Time.method(:parse).source_location&.first&.end_with?("/time.rb")
      end
    end
  end
end
