# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Statements
      # Taking an idle connection from its pool and giving it back, as Rails does around each query outside a transaction.
      # The adapter's own part in both, with its callbacks, is still called.
      module Leases
        POOL = "ActiveRecord::ConnectionAdapters::ConnectionPool"
        QUEUE = "#{POOL}::Queue".freeze #: String
        EXPIRY_RUNS_CALLBACKS = RailsVersion.expiry_runs_checkin_callbacks? #: bool

        module Pool
          #: (?untyped) -> untyped
          def checkout(timeout = @checkout_timeout)
            queue = @available
            connection = synchronize { queue._roundhouse_lend } if !@pinned_connection && LENDING.covers?(self) && WAITING.covers?(queue)
            connection ? checkout_and_verify(connection) : _roundhouse_stock_checkout(timeout)
          end

          #: (?untyped) -> untyped
          def release_connection(lease = nil)
            queue = @available
            return _roundhouse_stock_release_connection(lease) unless !@pinned_connection && LENDING.covers?(self) && WAITING.covers?(queue)

            connection = connection_lease.release or return false
            connection.lock.synchronize do
              synchronize do
                EXPIRY_RUNS_CALLBACKS ? connection.expire : connection._run_checkin_callbacks { connection.expire }
                @available._roundhouse_return(connection)
              end
            end
            true
          end
        end

        # The caller holds the pool's lock, which is the queue's too.
        module Queue
          # Those who are waiting come first.
          #: () -> untyped
          def _roundhouse_lend
            return unless @queue.size > @num_waiting

            connection = @queue.pop
            connection.lease
            connection
          end

          #: (untyped) -> void
          def _roundhouse_return(connection)
            @queue << connection
            @cond.signal
          end
        end

        PATH = Linker::FastPath.new(:leases) #: Linker::FastPath
        PATH.assumptions.loads "ActiveRecord::ConnectionAdapters::AbstractAdapter"
        PATH.replaces POOL, with: Pool
        PATH.replaces QUEUE, with: Queue
        PATH.assumptions.replaces POOL, :initialize
        PATH.assumptions.skips "#{POOL}::Lease", :release, :clear

        LENDING = PATH.guard({POOL => %i[acquire_connection checkin discarded?]}) #: Linker::Guard
        WAITING = PATH.guard({QUEUE => %i[add poll synchronize no_wait_poll can_remove_no_wait? remove]},
          chains: {internal_poll: ["#{POOL}::ConnectionLeasingQueue", QUEUE]}) #: Linker::Guard
      end
    end
  end
end
