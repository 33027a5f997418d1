# frozen_string_literal: true

require_relative "attributes"

module Roundhouse
  module Runtime
    module Writes
      # A record's dirty state: whether anything has changed, what has, and starting afresh after a save.
      # Each attribute is still made and asked in Rails' order, which shows in `accessed_fields`, Marshal and YAML.
      module Changes
        SET = "ActiveModel::AttributeSet"
        LAZY_SET = "ActiveModel::LazyAttributeSet"
        TRACKER = "ActiveModel::AttributeMutationTracker"

        module AttributeSet
          # The names, in the order of `keys`, once each has its attribute in the table. Nil where only Rails can list them.
          #: () -> Array[untyped]?
          def _roundhouse_names = (@attributes.keys if WHOLE.covers?(self) && @attributes.instance_of?(Hash))

          #: () -> untyped
          def _roundhouse_table = @attributes

          # The table with an attribute for each name.
          #: () -> untyped
          def _roundhouse_full_table = (@attributes if WHOLE.covers?(self) && @attributes.instance_of?(Hash))
        end

        module LazyAttributeSet
          #: () -> Array[untyped]?
          def _roundhouse_names
            return unless LAZY.covers?(self)

            names, table = @values.keys, @attributes
            index = 0
            while (name = names[index])
              return keys unless @types.key?(name)

              table[name] || default_attribute(name)
              index += 1
            end
            (index == @types.size && index == table.size) ? names : keys
          end

          #: () -> untyped
          def _roundhouse_full_table
            return unless _roundhouse_names

            @materialized ||= true
            @attributes
          end
        end

        module Tracker
          #: () -> bool
          def any_changes?
            names = _roundhouse_unforced_names or return _roundhouse_stock_any_changes?
            table = @attributes._roundhouse_table
            index = 0
            index += 1 until index == names.size || table[names[index]]&.changed?
            index < names.size
          end

          #: () -> Array[untyped]
          def changed_attribute_names
            names = _roundhouse_unforced_names or return _roundhouse_stock_changed_attribute_names
            table = @attributes._roundhouse_table
            names.select { |name| table[name]&.changed? }
          end

          # Rails makes its table of forced changes when it first asks about an attribute.
          #: () -> Array[untyped]?
          def _roundhouse_unforced_names
            names = @attributes._roundhouse_names if TRACKING.covers?(self) && ::ActiveModel::AttributeSet === @attributes
            names if names && !names.empty? && (@forced_changes ||= {}).empty?
          end
        end

        module Dirty
          private

          #: () -> untyped
          def forget_attribute_assignments
            table = @attributes._roundhouse_full_table if ::ActiveModel::AttributeSet === @attributes && Attributes::PATH.active?
            return _roundhouse_stock_forget_attribute_assignments unless table

            @attributes = ::ActiveModel::AttributeSet.new(table.transform_values(&:_roundhouse_saved))
          end
        end

        PATH = Linker::FastPath.new(:record_changes) #: Linker::FastPath
        PATH.assumptions.loads SET
        PATH.replaces SET, with: AttributeSet
        PATH.replaces LAZY_SET, with: LazyAttributeSet
        PATH.replaces TRACKER, with: Tracker
        PATH.replaces "ActiveModel::Dirty", with: Dirty
        PATH.assumptions.skips Attributes::ATTRIBUTE, :initialized?

        WHOLE = PATH.guard({SET => %i[[] keys attributes map]}) #: Linker::Guard
        LAZY = PATH.guard({SET => %i[[] map], LAZY_SET => %i[keys attributes values types]}) #: Linker::Guard
        TRACKING = PATH.guard({TRACKER => %i[attr_names attributes changed? attribute_changed? forced_changes]}) #: Linker::Guard
      end
    end
  end
end
