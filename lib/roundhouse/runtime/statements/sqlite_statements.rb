# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "sqlite_shelf"

module Roundhouse
  module Runtime
    module Statements
      # Rails has SQLite compile a statement each time if it has an `IN` list or SQL text of the app's, or if it writes. Here it is compiled once.
      module SqliteStatements
        ADAPTER = "ActiveRecord::ConnectionAdapters::SQLite3Adapter"
        # Others, such as a PRAGMA, may do their work while they are compiled.
        REUSABLE = /\A(?:SELECT|INSERT|UPDATE|DELETE) / #: Regexp
        LONGEST = 4096

        module DatabaseStatements
          private

          #: (untyped, untyped, untyped, untyped, prepare: untyped, notification_payload: untyped, ?batch: untyped) -> untyped
          def perform_query(database, sql, binds, values, prepare:, notification_payload:, batch: false)
            if !prepare && !batch && prepared_statements && STEPS.covers?(self) && SqliteStatements.reusable?(database, sql)
              @roundhouse_shelf = SqliteShelf.new(database) unless @roundhouse_shelf&.of?(database)
              database = @roundhouse_shelf
            end
            _roundhouse_stock_perform_query(database, sql, binds, values, prepare:, notification_payload:, batch:)
          end
        end

        module Adapter
          # A connection stays open for as long as one of its statements does.
          #: () -> untyped
          def disconnect!
            lock.synchronize do
              @roundhouse_shelf&.clear
              @roundhouse_shelf = nil
            end
            _roundhouse_stock_disconnect!
          end
        end

        # The driver has no reader for it.
        module Database
          #: (untyped) -> void
          def authorizer=(authorizer)
            __send__(:_roundhouse_stock_authorizer=, authorizer)
            @roundhouse_authorized = !authorizer.nil?
          end
        end

        PATH = Linker::FastPath.new(:sqlite_statements) #: Linker::FastPath
        PATH.replaces "ActiveRecord::ConnectionAdapters::SQLite3::DatabaseStatements", with: DatabaseStatements
        PATH.replaces ADAPTER, with: Adapter
        PATH.replaces "SQLite3::Database", with: Database
        PATH.assumptions.skips "SQLite3::Statement", :initialize, :columns, :types, :get_metadata, :close

        STEPS = PATH.guard({ADAPTER => %i[disconnect!]}) #: Linker::Guard
        DATABASE = PATH.guard({"SQLite3::Database" => %i[prepare]}) #: Linker::Guard

        # An authorizer is asked while a statement is compiled, and may answer differently each time.
        #: (untyped, untyped) -> bool
        def self.reusable?(database, sql)
          DATABASE.covers?(database) && !database.instance_variable_get(:@roundhouse_authorized) &&
            Strings.ascii?(sql) && sql.bytesize <= LONGEST && REUSABLE.match?(sql)
        end
      end
    end
  end
end
