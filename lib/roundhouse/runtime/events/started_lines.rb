# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Events
      # The line `Started GET "/articles" for ...`. Writing out the time is most of its cost, and that text lasts a second.
      module StartedLines
        module Logger
          private

          #: (untyped) -> String
          def started_request_message(request)
            return _roundhouse_stock_started_request_message(request) unless PATH.active?

            format('Started %s "%s" for %s at %s', request.raw_request_method, request.filtered_path, request.remote_ip, StartedLines.stamp(Time.now))
          end
        end

        PATH = Linker::FastPath.new(:started_lines) #: Linker::FastPath
        PATH.replaces "Rails::Rack::Logger", with: Logger
        PATH.on_change { @last = nil }

        TIME = PATH.guard({"Time" => %i[to_s]}) #: Linker::Guard

        #: (untyped) -> untyped
        def self.stamp(time)
          return time unless TIME.covers?(time) && !time.utc?

          second, offset, text = @last
          return text if second == time.to_i && offset == time.utc_offset

          (@last = [time.to_i, time.utc_offset, time.to_s.freeze]).last
        end
      end
    end
  end
end
