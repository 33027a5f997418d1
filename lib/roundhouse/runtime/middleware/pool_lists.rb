# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Middleware
      # The connection handler's pools. Rails walks three levels of tables for them, twice in every request. Here their configurations
      # are listed once, and again after any is added or removed.
      module PoolLists
        HANDLER = "ActiveRecord::ConnectionAdapters::ConnectionHandler"
        MANAGER = "ActiveRecord::ConnectionAdapters::PoolManager"

        module Handler
          #: () -> untyped
          def _roundhouse_managers = @connection_name_to_pool_manager
        end

        module Manager
          #: (untyped, untyped, untyped) -> untyped
          def set_pool_config(role, shard, pool_config) = PoolLists.changing { _roundhouse_stock_set_pool_config(role, shard, pool_config) }

          #: (untyped, untyped) -> untyped
          def remove_pool_config(role, shard) = PoolLists.changing { _roundhouse_stock_remove_pool_config(role, shard) }

          #: (untyped) -> untyped
          def remove_role(role) = PoolLists.changing { _roundhouse_stock_remove_role(role) }
        end

        #: (Linker::FastPath) -> void
        def self.use_in(path)
          path.replaces HANDLER, with: Handler
          path.replaces MANAGER, with: Manager
          path.on_change { changing {} }
          @handlers = path.guard({HANDLER => %i[each_connection_pool connection_name_to_pool_manager]})
          @managers = path.guard({MANAGER => %i[each_pool_config pool_configs set_pool_config remove_pool_config remove_role]})
        end

        # A list that is being made meanwhile has the old edition, so it serves no later request.
        #: () { () -> untyped } -> untyped
        def self.changing
          yield
        ensure
          @edition = Object.new
          @list = nil
        end

        # Each configuration is asked for its pool, since it makes a new one after a fork.
        #: () -> Array[untyped]?
        def self.current
          handler = ::ActiveRecord::Base.connection_handler
          return unless @handlers.covers?(handler)

          table = handler._roundhouse_managers
          edition, known_table, managers, configs = @list
          _, _, managers, configs = @list = list_of(table) unless edition.equal?(@edition) && table.equal?(known_table) && table.size == managers.size
          configs.map { |config| config.pool } if configs && @managers.covers_all?(managers)
        end

        #: (untyped) -> Array[untyped]
        def self.list_of(table)
          edition, managers = @edition, table.values
          [edition, table, managers, (managers.flat_map(&:pool_configs) if @managers.covers_all?(managers))]
        end

        private_class_method :list_of
      end
    end
  end
end
