# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Statements
      # A model's connection pool, outside any `connected_to` block. The handler, role and shard are read on every call, and no pool is kept.
      module Pools
        HANDLER = "ActiveRecord::ConnectionAdapters::ConnectionHandler"
        BASE = "ActiveRecord::Base."
        DEFAULTS = %i[default_connection_handler default_role default_shard].freeze

        module ConnectionHandling
          #: () -> untyped
          def connection_pool
            state = ::ActiveSupport::IsolatedExecutionState.context.active_support_execution_state
            return _roundhouse_stock_connection_pool unless state && state[:active_record_connected_to_stack]&.empty?

            pool = if INHERITING.covers?(self)
              Pools.find(::ActiveRecord::Base, Pools.name_of(self), state)
            elsif MODEL.covers?(self)
              Pools.find(self, connection_specification_name, state)
            end
            pool || _roundhouse_stock_connection_pool
          end
        end

        PATH = Linker::FastPath.new(:pools) #: Linker::FastPath
        PATH.replaces "ActiveRecord::ConnectionHandling", with: ConnectionHandling
        PATH.assumptions.skips "ActiveSupport::IsolatedExecutionState.", :[]

        MODEL = PATH.guard({BASE => %i[connection_handler current_role current_shard connected_to_stack]}) #: Linker::Guard
        # Such a model has the base class's defaults. Asking that one class is much quicker than asking each of hundreds.
        INHERITING = PATH.guard(
          MODEL.guarded,
          chains: DEFAULTS.flat_map { |name| [name, :"__class_attr_#{name}"] }.to_h { |name| [name, [BASE]] }.merge(connection_specification_name: ["ActiveRecord::ConnectionHandling"])
        ) #: Linker::Guard
        LOOKUP = PATH.guard({HANDLER => %i[retrieve_connection_pool]}) #: Linker::Guard

        #: (untyped, untyped, Hash[untyped, untyped]) -> untyped
        def self.find(model, name, state)
          handler = state[:active_record_connection_handler] || model.default_connection_handler
          handler.__send__(:get_pool_manager, name)&.get_pool_config(model.default_role, model.default_shard)&.pool if LOOKUP.covers?(handler)
        end

        #: (untyped) -> untyped
        def self.name_of(model)
          base = ::ActiveRecord::Base
          until base.equal?(model)
            name = Native.variable(model, :@connection_specification_name)
            return name unless name.nil?

            model = model.superclass
          end
          base.connection_specification_name
        end
      end
    end
  end
end
