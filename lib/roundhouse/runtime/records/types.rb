# frozen_string_literal: true

require_relative "traits"

module Roundhouse
  module Runtime
    module Records
      # An attribute's type, which predicates, conditions and the lookup of a subclass all ask for.
      # Nothing is kept: the model's own aliases and types are read each time.
      module Types
        module Registration
          #: (untyped) ?{ (String) -> untyped } -> untyped
          def type_for_attribute(attribute_name, &block)
            return _roundhouse_stock_type_for_attribute(attribute_name, &block) unless MODEL.covers?(self)

            traits = Traits.of(self)
            # A block is handed the name, and may change it.
            name = (Symbol === attribute_name && !defined?(yield)) ? attribute_name.name : attribute_name.to_s
            name = traits.attribute_aliases.fetch(name, name)
            defined?(yield) ? traits.attribute_types.fetch(name) { yield name } : traits.attribute_types[name]
          end
        end

        PATH = Linker::FastPath.new(:attribute_types) #: Linker::FastPath
        PATH.replaces "ActiveModel::AttributeRegistration::ClassMethods", with: Registration
        PATH.assumptions.skips "ActiveModel::AttributeRegistration::ClassMethods", :resolve_attribute_name
        MODEL = PATH.guard({"ActiveModel::AttributeMethods::ClassMethods" => %i[resolve_attribute_name]}) #: Linker::Guard
      end
    end
  end
end
