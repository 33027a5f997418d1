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
        end

        PATH = Linker::FastPath.new(:sqlite_rows) #: Linker::FastPath
        PATH.replaces "SQLite3::Statement", with: Statement

        STEPS = PATH.guard({"SQLite3::Statement" => %i[each]}) #: Linker::Guard
      end
    end
  end
end
