# frozen_string_literal: true

module Roundhouse
  module Compare
    # Hides what differs between any two runs: durations, allocation counts, addresses and the process id.
    module Masks
      ADDRESS = /0x\h{8,16}\b/
      COMPILED_TEMPLATE = /(?<=__)_?\d+_\d+\b/
      # As in Rails' "0.4ms" and Sequel's "(0.000123s)".
      DURATION = /\d+(?:\.\d+)?(?= ?ms\b)|(?<=\()\d+\.\d{6}(?=s\))/
      # As in Rails' "Allocations: 12", Lograge's "view=0.4" and JSON's "duration":1.2.
      FIGURE = /\b(?:allocations|db|duration|gc|pid|view|(?:cpu|gc|idle)_time|\w*runtime|\w+_ms)"?(?:: ?|=)\K\d+(?:\.\d+)?/i
      FORMATTER_PID = /\A\w, \[\S+ #\K\d+/
      TIMING_HEADERS = %w[x-runtime server-timing].freeze

      #: (String) -> String
      def self.message(text)
        text.b.gsub(ADDRESS, "0x#").gsub(COMPILED_TEMPLATE, "#")
      end

      #: (String) -> String
      def self.log(text)
        message(text).gsub(DURATION, "#").gsub(FIGURE, "#").sub(FORMATTER_PID, "#")
      end

      #: (String, String) -> String
      def self.header(name, value)
        TIMING_HEADERS.include?(name.downcase) ? value.gsub(/\d+(?:\.\d+)?/, "#") : value
      end
    end
  end
end
