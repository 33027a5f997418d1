# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Records
      # Reading a column of a record that was loaded from the database. The value is cast once, and kept where Rails keeps it.
      module Readers
        module LazySet
          #: (untyped) ?{ (untyped) -> untyped } -> untyped
          def fetch_value(name, &)
            return _roundhouse_stock_fetch_value(name, &) unless PATH.active?

            attribute = @attributes[name] unless @attributes.empty?
            return attribute.value(&) if attribute

            value = @casted_values.fetch(name, ABSENT)
            return value unless ABSENT.equal?(value)

            stored = @values[name]
            return _roundhouse_stock_fetch_value(name, &) if stored.nil? && !@values.key?(name)

            type = @additional_types.empty? ? @types[name] : @additional_types.fetch(name) { @types[name] }
            @casted_values[name] = Readers.cast(type, stored)
          end
        end

        ABSENT = Object.new.freeze

        PATH = Linker::FastPath.new(:readers) #: Linker::FastPath
        PATH.assumptions.loads "ActiveModel::AttributeSet"
        PATH.replaces "ActiveModel::LazyAttributeSet", with: LazySet
        PATH.assumptions.skips "ActiveModel::LazyAttributeSet", :values, :types, :additional_types

        INTEGER = PATH.guard({"ActiveModel::Type::Integer" => %i[deserialize cast_value]}, chains: {cast: %w[ActiveModel::Type::Helpers::Numeric ActiveModel::Type::Value]}) #: Linker::Guard
        STRING = PATH.guard({"ActiveModel::Type::Value" => %i[deserialize cast], "ActiveModel::Type::String" => %i[cast_value]}) #: Linker::Guard
        RECORD = PATH.guard({"ActiveRecord::AttributeMethods::Read" => %i[_read_attribute]}) #: Linker::Guard

        # What `record._read_attribute(name)` returns.
        #: (untyped, untyped) -> untyped
        def self.read(record, name) = RECORD.covers?(record) ? Native.variable(record, :@attributes).fetch_value(name) : record._read_attribute(name)

        # Any type but Rails' own for integers and strings is asked. A string is always a copy: the stored one is what changes are measured against.
        #: (untyped, untyped) -> untyped
        def self.cast(type, stored)
          if Integer === stored
            return stored if INTEGER.covers?(type)
          elsif Native.class_of(stored).equal?(::String)
            return stored.byteslice(0, stored.bytesize) if STRING.covers?(type)
          elsif nil.equal?(stored)
            return if STRING.covers?(type) || INTEGER.covers?(type)
          end
          type.deserialize(stored)
        end
      end
    end
  end
end
