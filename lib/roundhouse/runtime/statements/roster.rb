# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Statements
      # One reading of a connection handler's tables: managers by name, then roles, then shards. It calls nothing that it finds there.
      class Roster
        # @rbs @handler: untyped
        # @rbs @tables: Array[Hash[untyped, untyped]]
        # @rbs @entries: Array[untyped]

        # One thread's or fiber's query cache in each pool. Rails keeps those in a weak map for each, and never replaces one.
        class Seat
          # @rbs @context: untyped

          attr_reader :pools, :caches #: Array[untyped]

          #: (Array[untyped], untyped) -> void
          def initialize(pools, context)
            @pools, @context = pools, context
            @caches = pools.map(&:query_cache)
          end

          # A streaming response's thread is given a copy of its request's state.
          #: (Array[untyped], untyped) -> bool
          def of?(pools, context) = @pools.equal?(pools) && @context.equal?(context)

          # Other threads' caches depend on a pinned connection too.
          #: (Integer) -> void
          def clear_cache(index) = Native.variable(@pools[index], :@pinned_connection) ? @pools[index].clear_query_cache : @caches[index].clear
        end

        attr_reader :managers, :configs, :pools #: Array[untyped]

        #: (untyped) -> void
        def initialize(handler)
          @handler = handler
          by_name = Native.variable(Native.variable(handler, :@connection_name_to_pool_manager), :@backend)
          @managers = by_name.values
          by_role = @managers.filter_map { |manager| Native.variable(manager, :@role_to_shard_mapping) }
          by_shard = by_role.flat_map(&:values)
          @configs = by_shard.flat_map(&:values)
          @pools = @configs.map { |config| Native.variable(config, :@pool) }
          @tables, @entries = [by_name, *by_role, *by_shard], @managers + by_shard + @configs
        end

        # Whether another reading would find the same.
        #: (untyped) -> bool
        def current_for?(handler)
          return false unless @handler.equal?(handler) && Native.same_values?(@tables, @entries)

          index = 0
          index += 1 while index < @pools.size && Native.same?(@pools[index], Native.variable(@configs[index], :@pool))
          index == @pools.size
        end

        #: () -> Seat
        def seat
          context = ::ActiveSupport::IsolatedExecutionState.context
          state = (context.active_support_execution_state ||= {})
          seat = state[:roundhouse_seat]
          seat&.of?(@pools, context) ? seat : state[:roundhouse_seat] = Seat.new(@pools, context)
        end
      end
    end
  end
end
