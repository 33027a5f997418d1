# frozen_string_literal: true

require_relative "sqlite_loan"

module Roundhouse
  module Runtime
    module Statements
      # Keeps one SQLite connection's latest statements, and takes that connection's place in the adapter's `perform_query`.
      class SqliteShelf
        # @rbs @database: untyped
        # @rbs @loans: Hash[String, SqliteLoan]
        # @rbs @closed: bool

        LIMIT = 256

        #: (untyped) -> void
        def initialize(database)
          @database = database
          @loans = {}
          @closed = false
        end

        #: (untyped) -> bool
        def of?(database) = @database.equal?(database)

        # A statement that is asked for while it runs, as from a function of the app's, gets one that is not kept.
        #: (String) -> untyped
        def prepare(sql)
          loan = @loans[sql] or return add(SqliteLoan.new(self, sql.frozen? ? sql : sql.dup.freeze, compile(sql)))
          return compile(sql) if loan.out

          loan.out = loan.recent = true
          loan
        end

        #: () -> Integer
        def changes = @database.changes

        #: () -> Integer
        def total_changes = @database.total_changes

        #: (String) -> untyped
        def compile(sql) = @database.prepare(sql)

        #: (SqliteLoan) -> void
        def keep(loan)
          @closed ? loan.discard : loan.out = false
        end

        #: (SqliteLoan) -> void
        def drop(loan)
          @loans.delete(loan.sql)
          loan.discard
        end

        #: () -> bool
        def closed? = @closed

        #: () -> void
        def close
          @closed = true
          @loans.each_value { |loan| loan.discard unless loan.out }.clear
        end

        private

        #: (SqliteLoan) -> SqliteLoan
        def add(loan)
          make_room if @loans.size >= LIMIT
          @loans[loan.sql] = loan
        end

        # The oldest goes, unless it has been used since it was last the oldest.
        #: () -> void
        def make_room
          (LIMIT + 1).times do
            loan = @loans.shift&.last or break
            break loan.discard unless loan.recent || loan.out

            loan.recent = false
            @loans[loan.sql] = loan
          end
        end
      end
    end
  end
end
