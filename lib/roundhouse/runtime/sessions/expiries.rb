# frozen_string_literal: true

require_relative "../shared/strings"

module Roundhouse
  module Runtime
    module Sessions
      # Reading when a signed or encrypted message expires, in the form that Rails writes. Comparing it with the clock stays Rails' own.
      module Expiries
        # Only days that every year has, since the two parsers treat the 31st of February differently.
        DAY = /(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31/ #: Regexp
        STAMP = /\A2\d{3}-#{DAY}T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z\z/ #: Regexp

        module Metadata
          private

          #: (untyped) -> untyped
          def parse_expiry(text)
            usual = PATH.active? && Strings.ascii_match?(text, STAMP) && ::ActiveSupport.use_standard_json_time_format
            usual ? PATH.verified(Time.new(text)) { _roundhouse_stock_parse_expiry(text) } : _roundhouse_stock_parse_expiry(text)
          end
        end

        PATH = Linker::FastPath.new(:expiries) #: Linker::FastPath
        PATH.assumptions.loads "ActiveSupport::MessageVerifier"
        PATH.replaces "ActiveSupport::Messages::Metadata", with: Metadata
        PATH.assumptions.expects("Time's two parsers agree", watching: {"Time." => %i[iso8601]}) do
          sample = "2045-02-28T23:59:58.123Z"
          Time.new(sample).eql?(Time.iso8601(sample))
        end
      end
    end
  end
end
