# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Records
      # The last step of the commonest casts. A type that wraps or overrides one of these runs as it always has, and lands here.
      module Casts
        module BooleanType
          private

          # Rails first compares the value with "", which for a number is a call in each direction.
          #: (untyped) -> bool?
          def cast_value(value)
            return _roundhouse_stock_cast_value(value) unless PATH.active?

            truth = true.equal?(value) || 1.equal?(value)
            return _roundhouse_stock_cast_value(value) unless truth || false.equal?(value) || 0.equal?(value)

            PATH.verified(truth) { _roundhouse_stock_cast_value(value) }
          end
        end

        module StringType
          private

          # Always a copy: the stored text is what changes are measured against, and the query cache holds it too.
          #: (untyped) -> untyped
          def cast_value(value)
            return _roundhouse_stock_cast_value(value) unless Native.class_of(value).equal?(::String) && PATH.active?

            PATH.verified(value.byteslice(0, value.bytesize)) { _roundhouse_stock_cast_value(value) }
          end
        end

        PATH = Linker::FastPath.new(:casts) #: Linker::FastPath
        PATH.replaces "ActiveModel::Type::Boolean", with: BooleanType
        PATH.replaces "ActiveModel::Type::String", with: StringType
        PATH.assumptions.reads "ActiveModel::Type::Boolean", :FALSE_VALUES
      end
    end
  end
end
