# frozen_string_literal: true

require_relative "query_events"

module Roundhouse
  module Runtime
    module Statements
      # `select_all` for SQL that is written already. Rails asks twice whether it is a relation or a tree, on its way through the query cache.
      module SelectAll
        CACHE = "ActiveRecord::ConnectionAdapters::QueryCache"
        STATEMENTS = "ActiveRecord::ConnectionAdapters::DatabaseStatements"

        module QueryCache
          #: (untyped, ?untyped, ?untyped, ?preparable: untyped, ?async: untyped, ?allow_retry: untyped) -> untyped
          def select_all(sql, name = nil, binds = [], preparable: nil, async: false, allow_retry: false)
            usual = !async && Native.class_of(sql).equal?(String) && ADAPTER.covers?(self)
            return _roundhouse_stock_select_all(sql, name, binds, preparable:, async:, allow_retry:) unless usual

            sql = sql.dup.freeze unless sql.frozen?
            store = query_cache
            return _roundhouse_select(sql, name, binds, preparable, allow_retry) unless store&.enabled?

            hit = true #: bool
            result = @lock.synchronize do
              store.compute_if_absent(binds.empty? ? sql : [sql, binds]) do
                hit = false
                _roundhouse_select(sql, name, binds, preparable, allow_retry)
              end
            end
            _roundhouse_announce_hit(sql, name, binds, result) if hit
            result.dup
          end

          #: (String, untyped, untyped, untyped, untyped) -> untyped
          def _roundhouse_select(sql, name, binds, preparable, allow_retry)
            cast_result(internal_execute(sql, name, binds, prepare: prepared_statements && preparable, allow_retry:))
          rescue ::RangeError
            ::ActiveRecord::Result.empty(async: false)
          end

          #: (String, untyped, untyped, untyped) -> void
          def _roundhouse_announce_hit(sql, name, binds, result)
            listeners = QueryEvents.totalling(::ActiveSupport::Notifications.instrumenter) if QueryEvents::PATH.active?
            return listeners.announce(QueryEvents::EVENT, nil, {name:, cached: true}) {} if listeners

            ::ActiveSupport::Notifications.instrument(QueryEvents::EVENT, cache_notification_info_result(sql, name, binds, result))
          end
        end

        PATH = Linker::FastPath.new(:select_all) #: Linker::FastPath
        PATH.assumptions.loads "ActiveRecord::ConnectionAdapters::AbstractAdapter"
        PATH.replaces CACHE, with: QueryCache
        PATH.assumptions.skips "ActiveSupport::Notifications.", :instrument

        ADAPTER = PATH.guard({
          CACHE => %i[query_cache_enabled cache_sql cache_notification_info cache_notification_info_result],
          STATEMENTS => %i[arel_from_relation to_sql_and_binds select internal_exec_query]
        }, chains: {select_all: [CACHE, STATEMENTS]}) #: Linker::Guard
      end
    end
  end
end
