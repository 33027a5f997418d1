# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Writes
      # The lists of attributes that a save works through: all, the changed ones, and those that go into the statement.
      # Each attribute is still asked, in Rails' order, since asking casts its value.
      module Columns
        module AttributeSet
          #: () -> Array[untyped]
          def keys
            complete = SET.covers?(self) && @attributes.instance_of?(Hash) && !@attributes.any? { |_, attribute| !attribute&.initialized? }
            complete ? @attributes.keys : _roundhouse_stock_keys
          end
        end

        module Tracker
          #: () -> Array[untyped]
          def changed_attribute_names
            return _roundhouse_stock_changed_attribute_names unless TRACKER.covers?(self)

            set = @attributes
            set.keys.select { |name| (@forced_changes ||= {}).include?(name) || set[name].changed? }
          end
        end

        module Record
          private

          #: (untyped) -> Hash[String, untyped]
          def attributes_with_values(names)
            return _roundhouse_stock_attributes_with_values(names) unless PATH.active? && names.instance_of?(Array)

            values = {}
            names.each { |name| values[name] = @attributes[name] }
            values
          end

          #: (untyped) -> Array[String]
          def attributes_for_create(names)
            return _roundhouse_stock_attributes_for_create(names) unless PATH.active? && Columns.among?(names, self.class.column_names)

            names.reject { |name| (pk_attribute?(name) && id.nil?) || column_for_attribute(name).virtual? }
          end

          #: (untyped) -> Array[String]
          def attributes_for_update(names)
            model = self.class
            return _roundhouse_stock_attributes_for_update(names) unless PATH.active? && Columns.among?(names, model.column_names)

            names.reject { |name| model.readonly_attribute?(name) || model.counter_cache_column?(name) || column_for_attribute(name).virtual? }
          end
        end

        PATH = Linker::FastPath.new(:write_columns) #: Linker::FastPath
        PATH.replaces "ActiveModel::AttributeSet", with: AttributeSet
        PATH.replaces "ActiveModel::AttributeMutationTracker", with: Tracker
        PATH.replaces "ActiveRecord::AttributeMethods", with: Record
        PATH.assumptions.skips "Array", :index_with

        SET = PATH.guard({"ActiveModel::AttributeSet" => %i[[] attributes]}) #: Linker::Guard
        TRACKER = PATH.guard({"ActiveModel::AttributeMutationTracker" => %i[attr_names attributes changed? attribute_changed? forced_changes]}) #: Linker::Guard

        # Whether the names are columns, in the table's order. Intersecting the two lists, which hashes both, would then change nothing.
        #: (untyped, Array[String]) -> bool
        def self.among?(names, columns)
          return false unless names.instance_of?(Array)

          found = 0
          columns.each { |column| found += 1 if column.eql?(names[found]) }
          found == names.size
        end
      end
    end
  end
end
