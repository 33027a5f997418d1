# frozen_string_literal: true

require_relative "pool_lists"

module Roundhouse
  module Runtime
    module Middleware
      # What Active Record has the executor do around every request and job: switch each pool's query cache, open a session
      # for asynchronous queries, and give connections back.
      module QueryCacheHooks
        ADAPTERS = "ActiveRecord::ConnectionAdapters"
        POOL = "#{ADAPTERS}::QueryCache::ConnectionPoolConfiguration"
        TRACKER = "ActiveRecord::AsynchronousQueriesTracker"

        module Hooks
          #: () -> Array[untyped]
          def run
            pools = PoolLists.current if PATH.active?
            (pools && POOLS.covers_all?(pools)) ? pools.select { |pool| pool._roundhouse_start_caching } : _roundhouse_stock_run
          end

          #: (untyped) -> untyped
          def complete(pools)
            (pools.instance_of?(Array) && POOLS.covers_all?(pools)) ? pools.each { |pool| pool._roundhouse_stop_caching } : _roundhouse_stock_complete(pools)
          end
        end

        # Rails finds the thread's cache again for each setting.
        module Pool
          # False if the cache was on already, in which case it is not the executor's to switch off.
          #: () -> bool
          def _roundhouse_start_caching
            cache = query_cache
            return false if cache.enabled

            cache.enabled = cache.dirties = true unless db_config&.query_cache == false
            true
          end

          #: () -> void
          def _roundhouse_stop_caching
            cache = query_cache
            cache.enabled = false
            cache.dirties = true
            @pinned_connection ? clear_query_cache : cache.clear
          end
        end

        module Releasing
          #: (untyped) -> void
          def complete(state)
            pools = PoolLists.current if PATH.active?
            return _roundhouse_stock_complete(state) unless pools

            pools.each do |pool|
              transaction = (pool.active_connection? || next).current_transaction
              pool.release_connection if transaction.closed? || !transaction.joinable?
            end
          end
        end

        module Tracker
          #: () -> untyped
          def start_session = PATH.active? ? @stack << Session.new : _roundhouse_stock_start_session
        end

        # Rails' own builds a lock of six objects, which only an asynchronous query uses.
        class Session
          # @rbs @active: bool
          # @rbs @lock: untyped

          BUILDING = Mutex.new #: Mutex

          #: () -> void
          def initialize
            @active = true
            @lock = nil
          end

          #: () -> bool
          def active? = @active

          #: () { () -> untyped } -> untyped
          def synchronize(&) = lock.with_read_lock(&)

          #: (?boolish) -> void
          def finalize(wait = false)
            @active = false
            lock.with_write_lock {} if wait
          end

          private

          #: () -> untyped
          def lock = @lock || BUILDING.synchronize { @lock ||= ::Concurrent::ReadWriteLock.new }
        end

        PATH = Linker::FastPath.new(:executor_hooks) #: Linker::FastPath
        PATH.assumptions.loads "#{ADAPTERS}::AbstractAdapter"
        PATH.replaces RailsVersion.query_cache_hooks, with: Hooks
        PATH.replaces POOL, with: Pool
        PATH.replaces "#{ADAPTERS}::ConnectionPool::ExecutorHooks.", with: Releasing
        PoolLists.use_in(PATH)
        if RailsVersion.locking_query_sessions?
          PATH.replaces TRACKER, with: Tracker
          PATH.assumptions.skips "#{TRACKER}::Session", :initialize, :active?, :synchronize, :finalize
        end

        POOLS = PATH.guard({POOL => %i[query_cache_enabled enable_query_cache! disable_query_cache! clear_query_cache]}) #: Linker::Guard
      end
    end
  end
end
