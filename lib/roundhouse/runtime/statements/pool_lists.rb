# frozen_string_literal: true

require_relative "roster"

module Roundhouse
  module Runtime
    module Statements
      # The default handler's pools, which Rails walks at each end of a request and before each write. The list is kept until one changes.
      module PoolLists
        ADAPTERS = "ActiveRecord::ConnectionAdapters"
        POOL = "#{ADAPTERS}::ConnectionPool".freeze #: String
        # All that adds, removes or discards a pool, or gives a model another.
        CHANGES = {
          "#{ADAPTERS}::PoolManager" => %i[set_pool_config remove_pool_config remove_role],
          "#{ADAPTERS}::PoolConfig" => %i[discard_pool!],
          POOL => %i[discard!],
          "ActiveRecord::ConnectionHandling" => %i[connection_specification_name=]
        }.freeze #: Hash[String, Array[Symbol]]

        module ConnectionHandling
          #: () -> untyped
          def clear_query_caches_for_current_thread
            return _roundhouse_stock_clear_query_caches_for_current_thread unless PATH.active?

            handler = connection_handler
            seat = PoolLists.seat(handler) or return handler.each_connection_pool(&:clear_query_cache)
            index = -1
            seat.clear_cache(index) while (index += 1) < seat.pools.size
            Native.variable(handler, :@connection_name_to_pool_manager)
          end
        end

        # The executor's, which gives back each connection that a request has kept.
        module Hooks
          #: (untyped) -> untyped
          def complete(state)
            seat = PoolLists.seat(::ActiveRecord::Base.connection_handler)
            _roundhouse_stock_complete(state) if seat.nil? || seat.holds_connection?
          end
        end

        module Pool
          #: () -> bool
          def _roundhouse_pinned? = !!@pinned_connection
        end

        # A pool that disconnects starts every thread on a new lease.
        module Leases
          #: () -> untyped
          def clear
            defined?(super) ? super : _roundhouse_stock_clear
          ensure
            PoolLists.forget
          end
        end

        # Definitions that run Rails' own, and then drop the list.
        #: (Array[Symbol]) -> Module
        def self.forgetting(names)
          names.each_with_object(Module.new) do |name, definitions|
            stock = :"_roundhouse_stock_#{name}"
            definitions.define_method(name) do |*arguments|
              owner = self #: untyped
              owner.__send__(stock, *arguments)
            ensure
              PoolLists.forget
            end
          end
        end

        PATH = Linker::FastPath.new(:pool_lists) #: Linker::FastPath
        PATH.assumptions.loads "#{ADAPTERS}::AbstractAdapter"
        PATH.replaces "ActiveRecord::ConnectionHandling", with: ConnectionHandling
        PATH.replaces "#{POOL}::ExecutorHooks.", with: Hooks
        PATH.replaces POOL, with: Pool
        PATH.replaces "#{POOL}::LeaseRegistry", with: Leases
        CHANGES.each { |owner, names| PATH.replaces owner, with: forgetting(names) }
        PATH.on_change { forget }
        PATH.assumptions.skips "#{ADAPTERS}::PoolManager", :each_pool_config, :pool_configs, :get_pool_config
        PATH.assumptions.skips "#{ADAPTERS}::QueryCache::QueryCacheRegistry", :compute_if_absent
        PATH.assumptions.skips "#{POOL}::LeaseRegistry", :[]
        PATH.assumptions.expects("a map keeps its entries in a hash") { Hash === Native.variable(::Concurrent::Map.new, :@backend) }

        HANDLER = PATH.guard({"#{ADAPTERS}::ConnectionHandler" => %i[each_connection_pool connection_name_to_pool_manager get_pool_manager]}) #: Linker::Guard
        CONFIG = PATH.guard({"#{ADAPTERS}::PoolConfig" => %i[pool]}) #: Linker::Guard
        SEATED = PATH.guard({
          POOL => %i[active_connection? connection_lease],
          "#{ADAPTERS}::QueryCache::ConnectionPoolConfiguration" => %i[clear_query_cache query_cache]
        }) #: Linker::Guard

        #: (untyped) -> Roster?
        def self.roster(handler)
          return unless HANDLER.covers?(handler)

          # Taken first: if a pool changes meanwhile, the roster goes into a discarded list.
          latest, base = @latest, ::ActiveRecord::Base
          return latest[0] if latest[0]&.of?(handler)

          latest[0] = Roster.new(handler, base.default_role, base.default_shard) if handler.equal?(base.default_connection_handler)
        end

        #: (untyped) -> Roster::Seat?
        def self.seat(handler)
          roster = roster(handler)
          roster.seat if roster && CONFIG.covers_all?(roster.configs) && SEATED.covers_all?(roster.pools)
        end

        #: () -> void
        def self.forget
          @latest = []
        end

        forget
      end
    end
  end
end
