# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Records
      # Which attributes a loaded record has, for `has_attribute?`, `respond_to?`, `attributes`, `as_json` and dirty tracking.
      #
      # Each method leaves the set exactly as Rails' would. Which attributes it has made objects for, and in what order,
      # shows later in `accessed_fields`, in Marshal and YAML, and in the order of `attributes` after a save.
      module Names
        module LazyAttributeSet
          #: (untyped) -> bool
          def key?(name)
            return _roundhouse_stock_key?(name) unless SET.covers?(self)

            attribute = @attributes[name]
            return attribute.initialized? if attribute

            raw = values.fetch(name) { ABSENT }
            return _roundhouse_stock_key?(name) if ABSENT.equal?(raw)

            type = additional_types.fetch(name, types[name])
            (@attributes[name] = ::ActiveModel::Attribute.from_database(name, raw, type, @casted_values[name])).initialized?
          end

          #: () -> Array[untyped]
          def keys
            return _roundhouse_stock_keys unless SET.covers?(self)

            names = values.keys.dup # `instantiate` may be given a row that keeps its list.
            types.each_key { |name| names << name unless values.key?(name) }
            listed = names.size
            names.keep_if { |name| (attribute = @attributes[name]) ? attribute.initialized? : key?(name) }
            # Each of those has an object by now. Any more were put there by hand, as `becomes` does.
            (@attributes.size == listed) ? PATH.verified(names) { _roundhouse_stock_keys } : _roundhouse_stock_keys
          end
        end

        ABSENT = Object.new.freeze

        PATH = Linker::FastPath.new(:attribute_names) #: Linker::FastPath
        PATH.replaces "ActiveModel::LazyAttributeSet", with: LazyAttributeSet
        SET = PATH.guard({"ActiveModel::AttributeSet" => %i[[]], "ActiveModel::LazyAttributeSet" => %i[default_attribute key?]}) #: Linker::Guard
      end
    end
  end
end
