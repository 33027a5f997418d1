# frozen_string_literal: true

require_relative "../statements/pool_lists"

module Roundhouse
  module Runtime
    module Middleware
      # What Active Record has the executor do around every request and job: switch each pool's query cache, and open a session
      # for asynchronous queries.
      module QueryCacheHooks
        POOL = "ActiveRecord::ConnectionAdapters::QueryCache::ConnectionPoolConfiguration"
        TRACKER = "ActiveRecord::AsynchronousQueriesTracker"

        module Hooks
          #: () -> Array[untyped]
          def run
            seat = QueryCacheHooks.seat
            return _roundhouse_stock_run unless seat && QueryCacheHooks.all_off?(seat.caches)

            pools, index = seat.pools, -1
            while (pool = pools[index += 1])
              QueryCacheHooks.switch(seat.caches[index], true) unless pool.db_config&.query_cache == false
            end
            [*pools]
          end

          #: (untyped) -> untyped
          def complete(pools)
            seat = QueryCacheHooks.seat
            return _roundhouse_stock_complete(pools) unless seat && seat.pools == pools

            index = -1
            while (cache = seat.caches[index += 1])
              QueryCacheHooks.switch(cache, false)
              seat.clear_cache(index)
            end
            pools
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
        PATH.assumptions.loads "ActiveRecord::ConnectionAdapters::AbstractAdapter"
        PATH.replaces RailsVersion.query_cache_hooks, with: Hooks
        if RailsVersion.locking_query_sessions?
          PATH.replaces TRACKER, with: Tracker
          PATH.assumptions.skips "#{TRACKER}::Session", :initialize, :active?, :synchronize, :finalize
        end

        SWITCHING = PATH.guard({POOL => %i[query_cache_enabled enable_query_cache! disable_query_cache!]}) #: Linker::Guard

        #: () -> Statements::Roster::Seat?
        def self.seat
          roster = Statements::PoolLists.roster(::ActiveRecord::Base.connection_handler) if PATH.active?
          roster.seat if roster && SWITCHING.covers_all?(roster.pools)
        end

        #: (Array[untyped]) -> bool
        def self.all_off?(caches)
          index = 0
          index += 1 while (cache = caches[index]) && !cache.enabled
          index == caches.size
        end

        #: (untyped, bool) -> bool
        def self.switch(cache, enabled)
          cache.enabled = enabled
          cache.dirties = true
        end
      end
    end
  end
end
