# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "sqlite_results"
require_relative "sqlite_shelf"

module Roundhouse
  module Runtime
    module Statements
      # Rails has SQLite compile a statement each time if it has an `IN` list or SQL text of the app's, or if it writes. Here it is compiled once.
      module SqliteStatements
        ADAPTER = "ActiveRecord::ConnectionAdapters::SQLite3Adapter"
        QUOTING = "ActiveRecord::ConnectionAdapters::SQLite3::Quoting"
        # After these, a statement may compile to something else, and SQLite does not tell those that are compiled already.
        UNANNOUNCED = /\b(?:attach|defer_foreign_keys)\b/i #: Regexp
        LONGEST = 4096

        module DatabaseStatements
          # Rails' pattern looks past comments, in either case of letters.
          #: (untyped) -> bool
          def write_query?(sql)
            if Strings.ascii?(sql) && PATH.active?
              return false if sql.start_with?("SELECT ", "BEGIN ", "COMMIT ")
              return true if sql.start_with?("INSERT ", "UPDATE ", "DELETE ")
            end
            _roundhouse_stock_write_query?(sql)
          end

          private

          #: (untyped, untyped, untyped, untyped, prepare: untyped, notification_payload: untyped, ?batch: untyped) -> untyped
          def perform_query(database, sql, binds, values, prepare:, notification_payload:, batch: false)
            if batch || !(Strings.ascii?(sql) && SqliteStatements.plain?(sql))
              SqliteStatements.exempt(database) if String === sql && UNANNOUNCED.match?(sql.b)
            elsif !prepare && prepared_statements && SqliteStatements.reusable?(database, sql)
              # Rails closes whatever is among its own statements, when it disconnects, reconnects or clears them.
              shelf = (@statements[:roundhouse_shelf] ||= SqliteShelf.new(database))
              source = shelf if shelf.of?(database)
            end
            if !batch && SqliteResults::DATABASE.covers?(database)
              _roundhouse_query(database, source || database, sql, binds, values, prepare, notification_payload)
            else
              _roundhouse_stock_perform_query(source || database, sql, binds, values, prepare:, notification_payload:, batch:)
            end
          end
        end

        module Quoting
          # Rails tries a dozen other classes first.
          #: (untyped) -> untyped
          def type_cast(value)
            return _roundhouse_stock_type_cast(value) unless CASTING.covers?(self)
            return value if Integer === value || (String === value && value.encoding == Encoding::UTF_8)

            Native.class_of(value).equal?(::ActiveSupport::TimeWithZone) ? quoted_date(value) : _roundhouse_stock_type_cast(value)
          end
        end

        module Adapter
          # With the driver in hand, the app may redefine a function that a statement calls.
          #: () -> untyped
          def raw_connection = _roundhouse_stock_raw_connection.tap { |database| SqliteStatements.exempt(database) }
        end

        module Database
          # An authorizer is asked while a statement is compiled, and may answer differently each time.
          #: (untyped) -> void
          def authorizer=(authorizer)
            __send__(:_roundhouse_stock_authorizer=, authorizer)
            SqliteStatements.exempt(self)
          end
        end

        PATH = Linker::FastPath.new(:sqlite_statements) #: Linker::FastPath
        PATH.replaces "ActiveRecord::ConnectionAdapters::SQLite3::DatabaseStatements", with: DatabaseStatements
        PATH.replaces "ActiveRecord::ConnectionAdapters::AbstractAdapter", with: Adapter
        PATH.replaces QUOTING, with: Quoting
        PATH.replaces "SQLite3::Database", with: Database
        PATH.assumptions.reads "ActiveRecord::ConnectionAdapters::SQLite3::DatabaseStatements", :READ_QUERY
        PATH.assumptions.reads "ActiveRecord::ConnectionAdapters::AbstractAdapter", :DEFAULT_READ_QUERY
        PATH.assumptions.skips "SQLite3::Statement", :initialize, :columns, :types, :get_metadata, :close
        PATH.assumptions.skips "#{ADAPTER}::StatementPool", :dealloc

        DATABASE = PATH.guard({"SQLite3::Database" => %i[prepare]}) #: Linker::Guard
        CASTING = PATH.guard({}, chains: {type_cast: [QUOTING, "ActiveRecord::ConnectionAdapters::Quoting"]}) #: Linker::Guard

        # Others, such as a PRAGMA, may do their work while they are compiled.
        #: (String) -> bool
        def self.plain?(sql) = sql.start_with?("SELECT ", "INSERT ", "UPDATE ", "DELETE ", "BEGIN ", "COMMIT ")

        #: (untyped, String) -> bool
        def self.reusable?(database, sql) = DATABASE.covers?(database) && sql.bytesize <= LONGEST && !database.instance_variable_get(:@roundhouse_exempt)

        # From now on, the connection compiles as often as Rails asks.
        #: (untyped) -> void
        def self.exempt(database)
          database.instance_variable_set(:@roundhouse_exempt, true) if ::SQLite3::Database === database
        end
      end
    end
  end
end
