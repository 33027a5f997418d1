# frozen_string_literal: true

require_relative "transactions"

module Roundhouse
  module Runtime
    module Writes
      # Setting `updated_at`, which an update does before its callbacks and again inside them.
      # The clock is read both times, but the connection is asked for its zone only if the time is written.
      module Stamps
        OWNER = "ActiveRecord::Timestamp"

        module Timestamp
          private

          #: () ?{ () -> untyped } -> untyped
          def record_update_timestamps
            model = self.class
            return _roundhouse_stock_record_update_timestamps { yield if block_given? } unless RECORD.covers?(self) && MODEL.covers?(model)

            if @_touch_record && should_record_timestamps?
              now = ::Time.now
              stamp = nil
              timestamp_attributes_for_update_in_model.each do |column|
                next if mutations_from_database.changed?(column.to_s)

                _write_attribute(column, stamp ||= model.with_connection { |connection| (connection.default_timezone == :utc) ? now.utc : now })
              end
            end
            yield if block_given?
          end
        end

        PATH = Linker::FastPath.new(:update_stamps) #: Linker::FastPath
        PATH.replaces OWNER, with: Timestamp
        PATH.assumptions.loads "ActiveRecord::ConnectionAdapters::AbstractAdapter"
        PATH.assumptions.skips "ActiveRecord::ConnectionAdapters::ConnectionPool", :with_connection

        RECORD = PATH.guard({OWNER => %i[current_time_from_proper_timezone], "ActiveRecord::AttributeMethods::Dirty" => %i[will_save_change_to_attribute?]}) #: Linker::Guard
        MODEL = PATH.guard({"#{OWNER}::ClassMethods" => %i[current_time_from_proper_timezone], **Transactions::MODEL.guarded}) #: Linker::Guard
      end
    end
  end
end
