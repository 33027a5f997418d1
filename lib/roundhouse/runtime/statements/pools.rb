# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Statements
      # A model's connection pool, outside any `connected_to` block. The handler, role and shard are read on every call, and no pool is kept.
      module Pools
        HANDLER = "ActiveRecord::ConnectionAdapters::ConnectionHandler"

        module ConnectionHandling
          #: () -> untyped
          def connection_pool
            return _roundhouse_stock_connection_pool unless MODEL.covers?(self)

            state = ::ActiveSupport::IsolatedExecutionState
            handler = state[:active_record_connection_handler] || default_connection_handler
            return _roundhouse_stock_connection_pool unless state[:active_record_connected_to_stack]&.empty? && LOOKUP.covers?(handler)

            manager = handler.__send__(:get_pool_manager, connection_specification_name)
            manager&.get_pool_config(default_role, default_shard)&.pool || _roundhouse_stock_connection_pool
          end
        end

        PATH = Linker::FastPath.new(:pools) #: Linker::FastPath
        PATH.replaces "ActiveRecord::ConnectionHandling", with: ConnectionHandling

        MODEL = PATH.guard({"ActiveRecord::Base." => %i[connection_handler current_role current_shard connected_to_stack]}) #: Linker::Guard
        LOOKUP = PATH.guard({HANDLER => %i[retrieve_connection_pool]}) #: Linker::Guard
      end
    end
  end
end
