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
            plain = values.instance_of?(Array) && values.all? { |value| Integer === value || String === value }
            return _roundhouse_stock_bind_params(*lists) unless plain

            index = 0
            bind_param(index, values[index - 1]) while (index += 1) <= values.size
            values.dup
          end
        end

        PATH = Linker::FastPath.new(:sqlite_rows) #: Linker::FastPath
        PATH.replaces "SQLite3::Statement", with: Statement

        STEPS = PATH.guard({"SQLite3::Statement" => %i[each]}) #: Linker::Guard
      end
    end
  end
end
