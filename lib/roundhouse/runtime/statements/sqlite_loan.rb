# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Statements
      # A statement that goes back on its shelf when the adapter closes it.
      class SqliteLoan
        # @rbs @shelf: SqliteShelf
        # @rbs @statement: untyped
        # @rbs @parameters: Integer
        # @rbs @counts: Integer
        # @rbs @values: Array[untyped]?
        # @rbs @holding: bool
        # @rbs @compilations: Integer
        # @rbs @rows: Array[untyped]?
        # @rbs @finished: bool
        # @rbs @reused: bool

        COUNTS = / LIMIT \?( OFFSET \?)?[^?]*\z/ #: Regexp

        attr_reader :sql #: String
        # Whether it is running, and whether it has run since the shelf last looked for room.
        attr_accessor :out, :recent #: bool

        #: (SqliteShelf, String, untyped) -> void
        def initialize(shelf, sql, statement)
          @shelf, @sql, @statement = shelf, sql, statement
          @parameters = statement.bind_parameter_count
          @counts = COUNTS.match(sql)&.then { |found| found[1] ? 2 : 1 } || 0
          @compilations = 0
          @rows = @values = nil
          @out = true
          @recent = @finished = @reused = @holding = false
        end

        #: (Array[untyped]) -> untyped
        def bind_params(values)
          @statement.clear_bindings! if values.size < @parameters
          @values = values
          @statement.bind_params(values)
        end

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

        #: (untyped) -> Array[untyped]
        def _roundhouse_types(map) = @statement._roundhouse_types(map)

        #: () -> void
        def close
          return @shelf.drop(self) unless @finished

          @statement.reset!
          values = @values
          unbind(values) if values
          @rows = @values = nil
          @finished = false
          @reused = true
          @shelf.keep(self)
        end

        #: () -> void
        def discard = @statement.close

        private

        # SQLite compiles a limit into a statement, and a 0 or a 1 that it compares, and compiles again if they are cleared.
        # So those stay bound, where it has done so. No other value does.
        #: (Array[untyped]) -> void
        def unbind(values)
          @holding = @compilations > 0 && values.size == @parameters
          return @statement.clear_bindings! unless @holding

          index = @parameters
          while index > 0
            value = values[index - 1]
            compiled_in = Integer === value && (value == 0 || value == 1 || index > @parameters - @counts)
            @statement.bind_param(index, nil) unless compiled_in
            index -= 1
          end
        end

        # A statement that no longer compiles must fail as a new one would, with its SQL in the message.
        #: [T] () { () -> T } -> T
        def running
          @statement.clear_bindings! if @holding && !@values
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
    end
  end
end
