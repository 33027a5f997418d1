# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Statements
      # Making a result from its parts, for a statement with no rows and for each reader of the query cache.
      module Results
        OWNER = "ActiveRecord::Result"
        # Those that a new result has. Any more are a gem's.
        VARIABLES = 7

        module Result
          # As `initialize`, which would intern each column's name again.
          #: (Array[String], Array[untyped], untyped, Integer?) -> self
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

          # As `dup`, for a result that nobody has read.
          #: () -> untyped
          def _roundhouse_copy
            return dup if @column_indexes || @types_hash || Native.variable_count(self) != VARIABLES

            ::ActiveRecord::Result.allocate._roundhouse_fill(@columns, [*@rows], @column_types, @affected_rows)
          end

          # An empty result like this one, with which it shares its frozen parts.
          #: (Integer?) -> untyped
          def _roundhouse_with_count(affected_rows)
            ::ActiveRecord::Result.allocate._roundhouse_fill(@columns, @rows, @column_types, affected_rows)
              ._roundhouse_seal(@hash_rows, @types_hash, @column_indexes, @indexed_rows)
          end

          #: (untyped, untyped, untyped, untyped) -> untyped
          def _roundhouse_seal(hash_rows, types_hash, column_indexes, indexed_rows)
            @hash_rows, @types_hash, @column_indexes, @indexed_rows = hash_rows, types_hash, column_indexes, indexed_rows
            Native.freeze_plainly(self)
          end
        end

        module Empty
          #: (?async: untyped, ?affected_rows: untyped) -> untyped
          def empty(async: false, affected_rows: nil)
            return _roundhouse_stock_empty(async:, affected_rows:) if async || !::ActiveRecord::Result.equal?(self) || !PATH.active?

            (@roundhouse_empty ||= _roundhouse_stock_empty)._roundhouse_with_count(affected_rows)
          end
        end

        PATH = Linker::FastPath.new(:results) #: Linker::FastPath
        PATH.replaces OWNER, with: Result
        PATH.replaces "#{OWNER}.", with: Empty
        PATH.assumptions.skips "#{OWNER}.", :new
        PATH.assumptions.skips OWNER, :initialize, :initialize_copy, :initialize_dup, :dup, :freeze, :rows, :hash_rows, :indexed_rows, :column_indexes, :column_types

        #: (Array[String], Array[untyped], Array[untyped], Integer) -> untyped
        def self.build(columns, rows, types, affected_rows)
          return ::ActiveRecord::Result.new(columns, rows, types, affected_rows:) unless PATH.active?

          ::ActiveRecord::Result.allocate._roundhouse_fill(columns, rows, types, affected_rows)
        end

        #: (untyped) -> untyped
        def self.copy(result) = (Native.class_of(result).equal?(::ActiveRecord::Result) && PATH.active?) ? result._roundhouse_copy : result.dup
      end
    end
  end
end
