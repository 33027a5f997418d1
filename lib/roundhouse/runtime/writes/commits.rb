# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Writes
      # The end of a transaction that saved one record. Rails hashes it up to six times, to choose among copies of the same row.
      #
      # It is still hashed once wherever Rails would, since that reads its id, which shows in `accessed_fields`.
      module Commits
        OWNER = "ActiveRecord::ConnectionAdapters::Transaction"

        module Transaction
          #: () -> untyped
          def before_commit_records
            record = _roundhouse_sole_record or return _roundhouse_stock_before_commit_records
            record.hash if ::ActiveRecord.before_committed_on_all_records || @records.size > 1
            record.before_committed!
            @callbacks&.each(&:before_commit)
          end

          #: () -> untyped
          def commit_records
            record = _roundhouse_sole_record or return _roundhouse_stock_commit_records
            begin
              due = !!record.trigger_transactional_callbacks?
              record.hash if due
              asked = true
            ensure
              record.committed!(should_run_callbacks: false) unless asked
            end
            record.committed!(should_run_callbacks: due)
            @callbacks&.each(&:after_commit)
          end

          # `update` adds its record twice.
          #: () -> untyped
          def _roundhouse_sole_record
            all = records if @run_commit_callbacks && TRANSACTION.covers?(self)
            record = all&.first
            record if RECORD.covers?(record) && (all.size == 1 || all.all? { |other| record.equal?(other) })
          end
        end

        PATH = Linker::FastPath.new(:commits) #: Linker::FastPath
        PATH.assumptions.loads "ActiveRecord::ConnectionAdapters::RealTransaction"
        PATH.replaces OWNER, with: Transaction

        TRANSACTION = PATH.guard({OWNER => %i[records unique_records run_action_on_records prepare_instances_to_run_callbacks_on]}) #: Linker::Guard
        RECORD = PATH.guard({"ActiveRecord::Core" => %i[hash]}) #: Linker::Guard
      end
    end
  end
end
