# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Queries
      # The part of a query's shape that only its values' types can tell.
      module Leaves
        # Whether Rails will write each value where its shape says. One that is out of its column's range, or that
        # its type turns into nil, changes the text around it. Takes out the nils, which the shape has as `IS NULL`.
        #: (Array[untyped]) -> bool
        def self.settle(leaves)
          index = 0
          while (leaf = leaves[index])
            case leaf
            when ::ActiveRecord::Relation::QueryAttribute
              return false if leaf.unboundable?
            when ::Arel::Nodes::Casted, ::Arel::Nodes::Quoted
              # These are never out of range.
            else
              next index += 1
            end

            if nil.equal?(leaf.value_before_type_cast)
              return false unless leaf.nil?

              leaves.delete_at(index)
            else
              return false if leaf.nil?

              index += 1
            end
          end
          true
        end
      end
    end
  end
end
