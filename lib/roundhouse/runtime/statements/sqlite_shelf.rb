# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Statements
      # Keeps one SQLite connection's latest statements, and takes that connection's place in the adapter's `perform_query`.
      class SqliteShelf
        # @rbs @database: untyped
        # @rbs @idle: Hash[String, Loan]
        # @rbs @closed: bool

        LIMIT = 256

        # A statement that goes back on the shelf when the adapter closes it.
        class Loan
          # @rbs @shelf: SqliteShelf
          # @rbs @sql: String
          # @rbs @statement: untyped
          # @rbs @compilations: Integer
          # @rbs @rows: Array[untyped]?
          # @rbs @finished: bool
          # @rbs @reused: bool

          #: (SqliteShelf, String, untyped) -> void
          def initialize(shelf, sql, statement)
            @shelf, @sql, @statement = shelf, sql, statement
            @compilations = 0
            @rows = nil
            @finished = @reused = false
          end

          #: (untyped) -> untyped
          def bind_params(values) = @statement.bind_params(values)

          #: () -> Integer
          def column_count = @statement.column_count

          #: () -> untyped
          def step = running { @statement.step }

          #: () -> Array[untyped]
          def to_a = @rows ||= running { @statement.to_a }

          # SQLite notices a changed schema when a statement runs, so only then are its columns known.
          #: () -> Array[String]
          def columns
            to_a
            compilations = @statement.stat(:reprepares)
            @statement.__send__(:get_metadata) if compilations != @compilations
            @compilations = compilations
            @statement.columns
          end

          #: () -> Array[untyped]
          def types = @statement.types

          # No value stays bound.
          #: () -> void
          def close
            return discard unless @finished

            @statement.reset!
            @statement.clear_bindings!
            @rows, @finished, @reused = nil, false, true
            @shelf.keep(@sql, self)
          end

          #: () -> void
          def discard = @statement.close

          private

          # A statement that no longer compiles must fail as a new one would, with its SQL in the message.
          #: [T] () { () -> T } -> T
          def running
            begin
              result = yield
              @finished = true
              return result
            rescue ::SQLite3::SQLException => error
              # Raised below, so that it is not the cause of the other.
            end
            @shelf.compile(@sql).close if @reused
            raise error
          end
        end

        #: (untyped) -> void
        def initialize(database)
          @database = database
          @idle = {}
          @closed = false
        end

        #: (untyped) -> bool
        def of?(database) = @database.equal?(database)

        #: (String) -> Loan
        def prepare(sql) = @idle.delete(sql) || Loan.new(self, sql.frozen? ? sql : sql.dup.freeze, compile(sql))

        #: () -> Integer
        def changes = @database.changes

        #: () -> Integer
        def total_changes = @database.total_changes

        #: (String) -> untyped
        def compile(sql) = @database.prepare(sql)

        # The one that has waited longest makes room.
        #: (String, Loan) -> void
        def keep(sql, loan)
          return loan.discard if @closed

          (@idle.delete(sql) || (@idle.shift&.last if @idle.size >= LIMIT))&.discard
          @idle[sql] = loan
        end

        #: () -> bool
        def closed? = @closed

        #: () -> void
        def close
          @closed = true
          @idle.each_value(&:discard).clear
        end
      end
    end
  end
end
