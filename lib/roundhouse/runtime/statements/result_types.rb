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

        # PostgreSQL's. Rails keys a type's cache by a list, of which only the modifier varies.
        module OidMap
          #: (untyped, *untyped) ?{ (*untyped) -> untyped } -> untyped
          def fetch(oid, *details, &)
            modifier, name = details
            return _roundhouse_stock_fetch(oid, *details, &) unless details.size == 2 && Integer === modifier && name == "" && PATH.active?

            # In Rails' own cache, so that it goes when a type is registered.
            @cache[oid][modifier] ||= _roundhouse_stock_fetch(oid, modifier, name, &)
          end
        end

        PATH = Linker::FastPath.new(:result_types) #: Linker::FastPath
        PATH.replaces "ActiveRecord::Type::TypeMap", with: TypeMap
        PATH.replaces "ActiveRecord::Type::HashLookupTypeMap", with: OidMap

        MAP = PATH.guard({"ActiveRecord::Type::TypeMap" => %i[fetch]}) #: Linker::Guard
      end
    end
  end
end
