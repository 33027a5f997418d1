# frozen_string_literal: true

require_relative "../records/traits"

module Roundhouse
  module Runtime
    module Queries
      # The statements that Rails keeps for `find`, `find_by` and associations, run on the connection that is in hand.
      # Rails would look for the pool and its connection a second time.
      module Finders
        CACHE = "ActiveRecord::StatementCache"

        module Model
          private

          #: (Array[untyped], Array[untyped]) -> untyped
          def cached_find_by(keys, values)
            column, value = keys[0], values[0]
            usual = keys.size == 1 && String === column && (Integer === value || String === value) && FINDING.covers?(self)
            return _roundhouse_stock_cached_find_by(keys, values) unless usual

            pool = connection_pool
            pool.with_connection(prevent_permanent_checkout: false) do |connection|
              statement = cached_find_by_statement(connection, keys) { |params| where(column => params.bind).limit(1) }
              Finders.execute(statement, self, pool, values, connection).first
            end
          end
        end

        module Statement
          #: (untyped, Array[untyped], untyped) ?{ (untyped) -> void } -> untyped
          def _roundhouse_execute(model, values, connection, &)
            binds = @bind_map.bind(values)
            sql = @query_builder.sql_for(binds, connection)
            # Rails raises here if a quoted value has broken the text.
            sql = model.sanitize_sql(sql) unless sql.valid_encoding?
            name = "#{Records::Traits.of(model).name} Load"
            model._load_from_sql(connection.select_all(sql, name, binds, preparable: true, async: false, allow_retry: @query_builder.retryable), &)
          rescue ::RangeError
            []
          end
        end

        module BindMap
          #: (Array[untyped]) -> Array[untyped]
          def bind(values)
            return _roundhouse_stock_bind(values) unless PATH.active?

            binds, index = [*@bound_attributes], 0
            while (place = @indexes[index])
              binds[place] = binds[place].with_cast_value(values[index])
              index += 1
            end
            binds
          end
        end

        PATH = Linker::FastPath.new(:finders) #: Linker::FastPath
        PATH.replaces "ActiveRecord::Core::ClassMethods", with: Model
        PATH.replaces CACHE, with: Statement
        PATH.replaces "#{CACHE}::BindMap", with: BindMap

        MODEL = PATH.guard({
          "ActiveRecord::ConnectionHandling" => %i[with_connection connection_pool],
          "ActiveRecord::Querying" => %i[find_by_sql _query_by_sql],
          "ActiveRecord::Sanitization::ClassMethods" => %i[sanitize_sql]
        }) #: Linker::Guard
        FINDING = PATH.guard({"ActiveRecord::ConnectionHandling" => %i[with_connection]}) #: Linker::Guard
        POOL = PATH.guard({"ActiveRecord::ConnectionAdapters::ConnectionPool" => %i[with_connection]}) #: Linker::Guard
        STATEMENT = PATH.guard({CACHE => %i[execute]}) #: Linker::Guard

        # What `statement.execute` returns, inside the `with_connection` of the model's pool.
        #: (untyped, untyped, untyped, Array[untyped], untyped) ?{ (untyped) -> void } -> untyped
        def self.execute(statement, model, pool, values, connection, &)
          if STATEMENT.covers?(statement) && Native.same?(model, Native.variable(statement, :@model)) && MODEL.covers?(model) && POOL.covers?(pool)
            statement._roundhouse_execute(model, values, connection, &)
          else
            statement.execute(values, connection, &)
          end
        end
      end
    end
  end
end
