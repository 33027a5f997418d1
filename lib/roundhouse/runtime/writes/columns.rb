# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Writes
      # The attributes that go into a statement. The model's lists are read once for each statement, where Rails reads them for each column.
      module Columns
        module AttributeSet
          #: () -> Array[untyped]
          def keys
            complete = SET.covers?(self) && @attributes.instance_of?(Hash) && @attributes.values.all? { |attribute| attribute&.initialized? }
            complete ? @attributes.keys : _roundhouse_stock_keys
          end
        end

        module Dirty
          private

          # All but those that the database fills in, unless they were assigned.
          #: () -> Array[String]
          def attribute_names_for_partial_inserts
            model = self.class
            return _roundhouse_stock_attribute_names_for_partial_inserts unless RECORD.covers?(self) && MODEL.covers?(model)
            return changed_attribute_names_to_save if partial_inserts?

            columns = model.columns_hash
            attribute_names.select { |name| !(columns[name] || column_for_attribute(name)).auto_populated? || attribute_changed?(name) }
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
            columns = Columns.of(self, names) or return _roundhouse_stock_attributes_for_create(names)
            names.select { |name| !(name == @primary_key && id.nil?) && !(columns[name] || column_for_attribute(name)).virtual? }
          end

          #: (untyped) -> Array[String]
          def attributes_for_update(names)
            columns = Columns.of(self, names) or return _roundhouse_stock_attributes_for_update(names)
            fixed, counters = self.class._attr_readonly, self.class._counter_cache_columns
            names.select { |name| !fixed.include?(name) && !counters.include?(name) && !(columns[name] || column_for_attribute(name)).virtual? }
          end
        end

        PATH = Linker::FastPath.new(:write_columns) #: Linker::FastPath
        PATH.replaces "ActiveModel::AttributeSet", with: AttributeSet
        PATH.replaces "ActiveRecord::AttributeMethods::Dirty", with: Dirty
        PATH.replaces "ActiveRecord::AttributeMethods", with: Record
        PATH.assumptions.skips "Array", :index_with

        SET = PATH.guard({"ActiveModel::AttributeSet" => %i[[] attributes]}) #: Linker::Guard
        RECORD = PATH.guard({"ActiveRecord::AttributeMethods" => %i[pk_attribute?], "ActiveRecord::Base" => %i[column_for_attribute]}) #: Linker::Guard
        MODEL = PATH.guard({
          "ActiveRecord::ModelSchema::ClassMethods" => %i[column_for_attribute],
          "ActiveRecord::ReadonlyAttributes::ClassMethods" => %i[readonly_attribute?],
          "ActiveRecord::CounterCache::ClassMethods" => %i[counter_cache_column?]
        }) #: Linker::Guard

        # The model's columns by name, if the names are columns in the table's order. Intersecting the two lists, which hashes both, would
        # then change nothing.
        #: (untyped, untyped) -> untyped
        def self.of(record, names)
          model = record.class
          return unless names.instance_of?(Array) && RECORD.covers?(record) && MODEL.covers?(model)

          found = 0
          model.column_names.each { |column| found += 1 if column.eql?(names[found]) }
          model.columns_hash if found == names.size
        end
      end
    end
  end
end
