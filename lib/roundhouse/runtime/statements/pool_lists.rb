# frozen_string_literal: true

require_relative "roster"

module Roundhouse
  module Runtime
    module Statements
      # The default handler's pools, which Rails walks at each end of a request and before each write.
      module PoolLists
        ADAPTERS = "ActiveRecord::ConnectionAdapters"
        POOL = "#{ADAPTERS}::ConnectionPool".freeze #: String

        module ConnectionHandling
          #: () -> untyped
          def clear_query_caches_for_current_thread
            return _roundhouse_stock_clear_query_caches_for_current_thread unless PATH.active?

            handler = connection_handler
            seat = PoolLists.roster(handler)&.seat or return handler.each_connection_pool(&:clear_query_cache)
            index = -1
            seat.clear_cache(index) while (index += 1) < seat.pools.size
            Native.variable(handler, :@connection_name_to_pool_manager)
          end
        end

        # The executor's, which gives back each connection that a request has kept.
        module Hooks
          #: (untyped) -> untyped
          def complete(state)
            roster = PoolLists.roster(::ActiveRecord::Base.connection_handler)
            _roundhouse_stock_complete(state) if roster.nil? || roster.pools.any?(&:active_connection?)
          end
        end

        PATH = Linker::FastPath.new(:pool_lists) #: Linker::FastPath
        PATH.assumptions.loads "#{ADAPTERS}::AbstractAdapter"
        PATH.replaces "ActiveRecord::ConnectionHandling", with: ConnectionHandling
        PATH.replaces "#{POOL}::ExecutorHooks.", with: Hooks
        PATH.on_change { @roster = nil }
        PATH.assumptions.skips "#{ADAPTERS}::QueryCache::QueryCacheRegistry", :compute_if_absent
        PATH.assumptions.expects("a map keeps its entries in a hash") { Hash === Native.variable(::Concurrent::Map.new, :@backend) }

        HANDLER = PATH.guard({"#{ADAPTERS}::ConnectionHandler" => %i[each_connection_pool connection_name_to_pool_manager]}) #: Linker::Guard
        MANAGER = PATH.guard({"#{ADAPTERS}::PoolManager" => %i[each_pool_config]}) #: Linker::Guard
        CONFIG = PATH.guard({"#{ADAPTERS}::PoolConfig" => %i[pool]}) #: Linker::Guard
        SEATED = PATH.guard({
          POOL => %i[active_connection?],
          "#{ADAPTERS}::QueryCache::ConnectionPoolConfiguration" => %i[clear_query_cache query_cache]
        }) #: Linker::Guard

        # Nil too while a pool has yet to be made, as after a fork. Rails' own walk makes it.
        #: (untyped) -> Roster?
        def self.roster(handler)
          return unless HANDLER.covers?(handler)

          roster = @roster
          unless roster&.current_for?(handler)
            return unless handler.equal?(::ActiveRecord::Base.default_connection_handler)

            roster = @roster = Roster.new(handler)
          end
          roster if roster&.pools&.all? && MANAGER.covers_all?(roster.managers) && CONFIG.covers_all?(roster.configs) && SEATED.covers_all?(roster.pools)
        end
      end
    end
  end
end
