# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Statements
      # From a compiled SQLite statement to Rails' result. Its columns' types are looked up once, rather than for each run.
      module SqliteResults
        module DatabaseStatements
          # The adapter's `perform_query`. `source` compiles a statement that Rails does not keep.
          #: (untyped, untyped, untyped, untyped, untyped, untyped, untyped, untyped) -> untyped
          def _roundhouse_query(result, database, source, sql, binds, values, prepare, payload)
            changes = database.total_changes
            statement = prepare ? (@statements[sql] ||= database.prepare(sql)).reset! : source.prepare(sql)
            begin
              statement.bind_params(values) unless binds.nil? || binds.empty?
              (statement.column_count == 0) ? statement.step : rows = statement.to_a
              affected_rows = (database.total_changes > changes) ? database.changes : 0
              result = rows ? result._roundhouse_fill(statement.columns, rows, statement._roundhouse_types(type_map), affected_rows) : result._roundhouse_empty(affected_rows)
            ensure
              statement.close unless prepare
            end
            verified!
            payload[:affected_rows] = affected_rows
            payload[:row_count] = rows ? rows.size : 0
            result
          end
        end

        module Statement
          # The mark is in the map's own cache, so that it goes when a type is registered.
          #: (untyped) -> Array[untyped]
          def _roundhouse_types(map)
            names = types
            mark = (Native.variable(map, :@cache)[:roundhouse] ||= Object.new) if MAP.covers?(map)
            held = @roundhouse_types
            return held[2] if mark && held && held[0].equal?(mark) && held[1].equal?(names)

            found = names.map { |name| map.lookup(name) }.freeze
            @roundhouse_types = [mark, names, found]
            found
          end
        end

        module Result
          #: (Array[String], Array[untyped], untyped, Integer) -> self
          def _roundhouse_fill(columns, rows, types, affected_rows)
            @columns = columns.freeze
            @rows = rows
            @hash_rows = nil
            @column_types = types
            @types_hash = nil
            @column_indexes = nil
            @affected_rows = affected_rows
            self
          end

          # Rails works out each view of the rows before it freezes a result, though there are none.
          #: (Integer) -> untyped
          def _roundhouse_empty(affected_rows)
            columns, rows, hash_rows, types, types_hash, indexes, indexed_rows = SqliteResults.empty_parts
            @columns, @rows, @hash_rows, @column_types, @types_hash, @column_indexes = columns, rows, hash_rows, types, types_hash, indexes
            @affected_rows = affected_rows
            @indexed_rows = indexed_rows
            freeze
          end
        end

        PATH = Linker::FastPath.new(:sqlite_results) #: Linker::FastPath
        PATH.replaces "ActiveRecord::ConnectionAdapters::SQLite3::DatabaseStatements", with: DatabaseStatements
        PATH.replaces "SQLite3::Statement", with: Statement
        PATH.replaces "ActiveRecord::Result", with: Result
        PATH.assumptions.replaces "ActiveRecord::ConnectionAdapters::SQLite3::DatabaseStatements", :perform_query
        PATH.assumptions.skips "ActiveRecord::Result.", :empty, :new
        PATH.assumptions.skips "ActiveRecord::Type::TypeMap", :register_type

        DATABASE = PATH.guard({"SQLite3::Database" => %i[prepare]}) #: Linker::Guard
        RESULT = PATH.guard({"ActiveRecord::Result" => %i[initialize length hash_rows indexed_rows column_indexes column_types]}) #: Linker::Guard
        MAP = PATH.guard({"ActiveRecord::Type::TypeMap" => %i[lookup fetch]}) #: Linker::Guard

        # Each is frozen and empty.
        #: () -> Array[untyped]
        def self.empty_parts
          @empty_parts ||= ::ActiveRecord::Result.empty.then do |empty|
            %i[@columns @rows @hash_rows @column_types @types_hash @column_indexes @indexed_rows].map { |name| empty.instance_variable_get(name) }
          end
        end
      end
    end
  end
end
