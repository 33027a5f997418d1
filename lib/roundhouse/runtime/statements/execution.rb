# frozen_string_literal: true

require_relative "query_events"

module Roundhouse
  module Runtime
    module Statements
      # One statement's way from its SQL to the adapter's `perform_query`. Nothing is worked out for a retry until the statement
      # has failed, and then Rails' own `with_raw_connection` is given the failure, to translate, retry or reconnect.
      module Execution
        ADAPTERS = "ActiveRecord::ConnectionAdapters"
        STATEMENTS = "#{ADAPTERS}::DatabaseStatements".freeze #: String

        module DatabaseStatements
          private

          #: (untyped, ?untyped, ?untyped, ?prepare: untyped, ?async: untyped, ?allow_retry: untyped, ?materialize_transactions: untyped) ?{ () -> untyped } -> untyped
          def internal_execute(sql, name = "SQL", binds = [], prepare: false, async: false, allow_retry: false, materialize_transactions: true, &)
            if async || !ADAPTER.covers?(self)
              return _roundhouse_stock_internal_execute(sql, name, binds, prepare:, async:, allow_retry:, materialize_transactions:, &)
            end

            sql = preprocess_query(sql)
            values = type_casted_binds(binds)
            unless TIMING.covers?(self) && QueryEvents::PATH.active? && QueryEvents.totalling(instrumenter)
              return log(sql, name, binds, values, async:, allow_retry:) do |payload|
                _roundhouse_attempt(sql, binds, values, prepare, payload, allow_retry, materialize_transactions)
              end
            end

            started = Process.clock_gettime(Process::CLOCK_MONOTONIC)
            begin
              _roundhouse_attempt(sql, binds, values, prepare, {name:}, allow_retry, materialize_transactions)
            rescue ::ActiveRecord::StatementInvalid => error
              raise error.set_query(sql, binds)
            ensure
              ::ActiveRecord::RuntimeRegistry.record(name, (Process.clock_gettime(Process::CLOCK_MONOTONIC) - started) * 1000.0)
            end
          end

          #: (untyped, untyped, untyped, untyped, untyped, untyped, untyped) -> untyped
          def _roundhouse_attempt(sql, binds, values, prepare, payload, allow_retry, materialize_transactions)
            unless _roundhouse_ready?(allow_retry)
              return with_raw_connection(allow_retry:, materialize_transactions:) { |driver| _roundhouse_perform(driver, sql, binds, values, prepare, payload) }
            end

            @transaction_manager.materialize_transactions if materialize_transactions
            unless @verified
              idle = seconds_since_last_activity
              verify! if !allow_retry && !(idle && idle < verify_timeout) && reconnect_can_restore_state?
            end
            begin
              return _roundhouse_perform(@raw_connection, sql, binds, values, prepare, payload)
            rescue Exception => error # standard:disable Lint/RescueException
              # Handed on below, so that it is not the cause of a later one.
            ensure
              @transaction_manager.dirty_current_transaction if materialize_transactions && !error
            end
            _roundhouse_recover(error, allow_retry, materialize_transactions) { |driver| _roundhouse_perform(driver, sql, binds, values, prepare, payload) }
          end

          # Whether it is connected, unshared, and has nothing to note before a first attempt.
          #: (untyped) -> untyped
          def _roundhouse_ready?(allow_retry)
            @raw_connection && ::ActiveSupport::Concurrency::NullLock.equal?(@lock) && !@config[:retry_deadline] &&
              MANAGER.covers?(@transaction_manager) && (!allow_retry || @transaction_manager._roundhouse_settled?)
          end

          #: (untyped, untyped, untyped, untyped, untyped, untyped) -> untyped
          def _roundhouse_perform(driver, sql, binds, values, prepare, payload)
            result = perform_query(driver, sql, binds, values, prepare:, notification_payload: payload, batch: false)
            performed = true
            handle_warnings(result, sql)
            result
          ensure
            _roundhouse_warn_of_failure(sql) if !performed && RailsVersion.failed_statements_warn?
          end

          #: (untyped) -> void
          def _roundhouse_warn_of_failure(sql)
            handle_warnings(nil, sql)
          rescue
            nil # The statement's own error is the one to raise.
          end

          # Runs Rails' method as if the error came from its first attempt, for which the connection has been checked already.
          #: (untyped, untyped, untyped) { (untyped) -> untyped } -> untyped
          def _roundhouse_recover(error, allow_retry, materialize_transactions)
            verified, @verified = @verified, true
            first = true #: bool
            with_raw_connection(allow_retry:, materialize_transactions:) do |driver|
              next yield(driver) unless first

              first, @verified = false, verified
              raise error
            end
          end
        end

        module Manager
          # Whether the transactions will be as restorable after a statement has failed as they were before it.
          #: () -> bool
          def _roundhouse_settled? = @stack.empty? || @stack[-1].dirty?
        end

        PATH = Linker::FastPath.new(:execution) #: Linker::FastPath
        PATH.assumptions.loads "#{ADAPTERS}::AbstractAdapter", "ActiveRecord::RuntimeRegistry"
        PATH.replaces STATEMENTS, with: DatabaseStatements
        PATH.replaces "#{ADAPTERS}::TransactionManager", with: Manager
        PATH.assumptions.skips "ActiveRecord::RuntimeRegistry.", :record

        ADAPTER = PATH.guard({
          "#{ADAPTERS}::AbstractAdapter" => %i[with_raw_connection connection_retries retry_deadline reconnect_can_restore_state?],
          STATEMENTS => %i[raw_execute transaction_manager materialize_transactions dirty_current_transaction]
        }) #: Linker::Guard
        TIMING = PATH.guard({"#{ADAPTERS}::AbstractAdapter" => %i[log]}) #: Linker::Guard
        MANAGER = PATH.guard({"#{ADAPTERS}::TransactionManager" => %i[restorable? materialize_transactions]}) #: Linker::Guard
      end
    end
  end
end
