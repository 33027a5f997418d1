# frozen_string_literal: true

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
            return _roundhouse_stock_run unless PATH.active?

            pools = []
            ::ActiveRecord::Base.connection_handler.each_connection_pool { |pool| pools << pool unless pool.query_cache_enabled }
            pools.each { |pool| pool.enable_query_cache! unless pool.db_config&.query_cache == false }
          end
        end

        # Rails finds the thread's cache again for each setting.
        module Pool
          #: () -> bool
          def enable_query_cache! = PATH.active? ? QueryCacheHooks.switch(query_cache, true) : _roundhouse_stock_enable_query_cache!

          #: () -> bool
          def disable_query_cache! = PATH.active? ? QueryCacheHooks.switch(query_cache, false) : _roundhouse_stock_disable_query_cache!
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
        PATH.replaces POOL, with: Pool
        if RailsVersion.locking_query_sessions?
          PATH.replaces TRACKER, with: Tracker
          PATH.assumptions.skips "#{TRACKER}::Session", :initialize, :active?, :synchronize, :finalize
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
