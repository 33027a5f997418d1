# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Statements
      # What has been found in one connection handler since its pools last changed.
      class Roster
        # @rbs @handler: untyped
        # @rbs @by_name: Hash[String, untyped]
        # @rbs @names: Integer
        # @rbs @role: untyped
        # @rbs @shard: untyped
        # @rbs @by_model: Hash[Class, untyped]
        # @rbs @configs: Array[untyped]?
        # @rbs @pools: Array[untyped]?

        # One thread's or fiber's query cache and lease in each pool. Rails keeps those in two weak maps for each.
        class Seat
          # @rbs @context: untyped

          attr_reader :pools, :caches, :leases #: Array[untyped]

          #: (Array[untyped], untyped) -> void
          def initialize(pools, context)
            @pools, @context = pools, context
            @caches = pools.map(&:query_cache)
            @leases = pools.map { |pool| pool.__send__(:connection_lease) }
          end

          # A streaming response's thread is given a copy of its request's state.
          #: (Array[untyped], untyped) -> bool
          def of?(pools, context) = @pools.equal?(pools) && @context.equal?(context)

          #: () -> bool
          def holds_connection?
            index = 0
            index += 1 while (lease = @leases[index]) && !lease.connection
            index < @leases.size
          end

          # Other threads' caches depend on a pinned connection too.
          #: (Integer) -> void
          def clear_cache(index) = @pools[index]._roundhouse_pinned? ? @pools[index].clear_query_cache : @caches[index].clear
        end

        #: (untyped, untyped, untyped) -> void
        def initialize(handler, role, shard)
          @handler, @role, @shard = handler, role, shard
          @by_name = Native.variable(Native.variable(handler, :@connection_name_to_pool_manager), :@backend)
          @names = @by_name.size
          @by_model = {}.compare_by_identity
          @configs = @pools = nil
        end

        #: (untyped) -> bool
        def of?(handler) = @handler.equal?(handler) && @by_name.size == @names

        # The block finds the pool's configuration, unless it is known for this role and shard.
        #: (Class, untyped, untyped) { () -> untyped } -> untyped
        def config_for(model, role, shard) = (@role.equal?(role) && @shard.equal?(shard)) ? @by_model[model] ||= yield : yield

        #: () -> Array[untyped]
        def configs = @configs ||= @by_name.values.flat_map(&:pool_configs)

        #: () -> Array[untyped]
        def pools = @pools ||= configs.map(&:pool).freeze

        #: () -> Seat?
        def seat
          context = ::ActiveSupport::IsolatedExecutionState.context
          state = (context.active_support_execution_state ||= {})
          seat = state[:roundhouse_seat]
          return seat if seat&.of?(pools, context)

          state[:roundhouse_seat] = (Seat.new(pools, context) if pools.none?(&:discarded?))
        end
      end
    end
  end
end
