# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Statements
      # The type of each column in a result, which an adapter looks up for every query.
      module ResultTypes
        module TypeMap
          #: (untyped) -> untyped
          def lookup(key) = (@cache[key] if MAP.covers?(self)) || _roundhouse_stock_lookup(key)
        end

        PATH = Linker::FastPath.new(:result_types) #: Linker::FastPath
        PATH.replaces "ActiveRecord::Type::TypeMap", with: TypeMap

        MAP = PATH.guard({"ActiveRecord::Type::TypeMap" => %i[fetch]}) #: Linker::Guard
      end
    end
  end
end
