# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Statements
      # Collecting a statement's rows. The driver's `to_a` is Enumerable's, around a `loop`, with two calls from C back into Ruby for each row.
      module SqliteRows
        module Statement
          #: (*untyped) -> Array[untyped]
          def to_a(*arguments)
            return super unless arguments.empty? && STEPS.covers?(self)

            rows = []
            row = step
            row = rows.push(row) && step until done?
            rows
          end

          # The driver flattens the list first, which asks each value whether it is a list.
          #: (*untyped) -> untyped
          def bind_params(*lists)
            values = lists.first if lists.size == 1 && PATH.active?
            return _roundhouse_stock_bind_params(*lists) unless values.instance_of?(Array) && SqliteRows.scalars?(values)

            index = 0
            bind_param(index, values[index - 1]) while (index += 1) <= values.size
            [*values]
          end
        end

        PATH = Linker::FastPath.new(:sqlite_rows) #: Linker::FastPath
        PATH.replaces "SQLite3::Statement", with: Statement

        STEPS = PATH.guard({"SQLite3::Statement" => %i[each]}, chains: {to_a: %w[SQLite3::Statement Enumerable]}) #: Linker::Guard

        #: (Array[untyped]) -> bool
        def self.scalars?(values)
          index = values.size
          while (index -= 1) >= 0
            value = values[index]
            return false unless Integer === value || String === value || NilClass === value || Float === value
          end
          true
        end
      end
    end
  end
end
