# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Statements
      # From SQL that is already written to the adapter's own execution, which is where transformers, retries and error translation are.
      module Selects
        ADAPTERS = "ActiveRecord::ConnectionAdapters"

        module QueryCache
          #: (untyped, ?untyped, ?untyped, ?preparable: untyped, ?async: untyped, ?allow_retry: untyped) -> untyped
          def select_all(sql, name = nil, binds = [], preparable: nil, async: false, allow_retry: false)
            usual = !async && sql.instance_of?(String) && ADAPTER.covers?(self)
            return _roundhouse_stock_select_all(sql, name, binds, preparable:, async:, allow_retry:) unless usual

            sql = sql.dup.freeze unless sql.frozen?
            return Selects.execute(self, sql, name, binds, preparable, allow_retry) unless query_cache_enabled

            cache_sql(sql, name, binds) { Selects.execute(self, sql, name, binds, preparable, RailsVersion.query_cache_retries_strings? && allow_retry) }
          end
        end

        PATH = Linker::FastPath.new(:selects_from_sql) #: Linker::FastPath
        PATH.assumptions.loads "#{ADAPTERS}::AbstractAdapter"
        PATH.replaces "#{ADAPTERS}::QueryCache", with: QueryCache

        # An adapter that has a `select_all` of its own, as Mysql2 does, runs Rails' steps.
        ADAPTER = PATH.guard(
          {"#{ADAPTERS}::DatabaseStatements" => %i[arel_from_relation to_sql_and_binds select]},
          chains: {select_all: ["#{ADAPTERS}::QueryCache", "#{ADAPTERS}::DatabaseStatements"]}
        ) #: Linker::Guard

        #: (untyped, String, untyped, untyped, untyped, untyped) -> untyped
        def self.execute(adapter, sql, name, binds, preparable, allow_retry)
          adapter.__send__(:internal_exec_query, sql, name, binds, prepare: adapter.prepared_statements && preparable, allow_retry:)
        rescue ::RangeError
          ::ActiveRecord::Result.empty(async: false)
        end
      end
    end
  end
end
