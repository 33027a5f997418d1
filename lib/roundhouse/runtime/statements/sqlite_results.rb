# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Statements
      # From a compiled SQLite statement to Rails' result. Its columns' types are looked up once, rather than for each run.
      module SqliteResults
        module DatabaseStatements
          # The adapter's `perform_query`. `source` compiles a statement that Rails does not keep.
          #: (untyped, untyped, untyped, untyped, untyped, untyped, untyped) -> untyped
          def _roundhouse_query(database, source, sql, binds, values, prepare, payload)
            changes = database.total_changes
            statement = prepare ? (@statements[sql] ||= database.prepare(sql)).reset! : source.prepare(sql)
            begin
              statement.bind_params(values) unless binds.nil? || binds.empty?
              rows = statement.to_a unless statement.column_count == 0
              statement.step unless rows
              affected_rows = (database.total_changes > changes) ? database.changes : 0
              result = if rows
                ::ActiveRecord::Result.allocate._roundhouse_fill(statement.columns, rows, statement._roundhouse_types(type_map), affected_rows)
              else
                ::ActiveRecord::Result.empty(affected_rows:)
              end
            ensure
              statement.close unless prepare
            end
            verified!
            payload[:affected_rows] = affected_rows
            payload[:row_count] = result.length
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
          # As `initialize`, which would intern each column's name again for every run.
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
        end

        PATH = Linker::FastPath.new(:sqlite_results) #: Linker::FastPath
        PATH.replaces "ActiveRecord::ConnectionAdapters::SQLite3::DatabaseStatements", with: DatabaseStatements
        PATH.replaces "SQLite3::Statement", with: Statement
        PATH.replaces "ActiveRecord::Result", with: Result
        PATH.assumptions.replaces "ActiveRecord::ConnectionAdapters::SQLite3::DatabaseStatements", :perform_query
        PATH.assumptions.skips "ActiveRecord::Result.", :new
        PATH.assumptions.skips "ActiveRecord::Result", :initialize
        PATH.assumptions.skips "ActiveRecord::Type::TypeMap", :register_type

        DATABASE = PATH.guard({"SQLite3::Database" => %i[prepare]}) #: Linker::Guard
        MAP = PATH.guard({"ActiveRecord::Type::TypeMap" => %i[lookup fetch]}) #: Linker::Guard
      end
    end
  end
end
