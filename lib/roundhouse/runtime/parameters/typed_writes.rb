# frozen_string_literal: true

require_relative "../writes/assignment"

module Roundhouse
  module Runtime
    module Parameters
      # Tells a folded `new`, `create` or `update` whether it may call the writers itself: no method that would be handed the attributes is overridden.
      module TypedWrites
        INHERITANCE = "ActiveRecord::Inheritance::ClassMethods"
        ASSIGNING = {
          "ActiveModel::AttributeAssignment" => %i[assign_attributes _assign_attribute],
          "ActiveModel::ForbiddenAttributesProtection" => %i[sanitize_for_mass_assignment],
          "ActiveRecord::AttributeAssignment" => %i[_assign_attributes assign_nested_parameter_attributes]
        }.freeze #: Hash[String, Array[Symbol]]

        PATH = Linker::FastPath.new(:typed_writes) #: Linker::FastPath
        PATH.assumptions.skips "Hash", :permitted?

        #: (?Hash[String, Array[Symbol]], ?Hash[Symbol, Array[String]]) -> Linker::Guard
        def self.record_guard(methods = {}, chains = {}) = PATH.guard(ASSIGNING.merge(methods), chains: chains.merge(public_send: []))

        #: (*Symbol) -> Linker::Guard
        def self.model_guard(*names)
          PATH.guard({INHERITANCE => %i[subclass_from_attributes], "ActiveRecord::Persistence::ClassMethods" => names}, chains: {new: [INHERITANCE, "Class"], allocate: %w[Class]})
        end

        private_class_method :record_guard, :model_guard

        ASSIGN_ATTRIBUTES = record_guard #: Linker::Guard
        UPDATE = record_guard({"ActiveRecord::Persistence" => %i[update]}) #: Linker::Guard
        UPDATE_OR_RAISE = record_guard({"ActiveRecord::Persistence" => %i[update!]}) #: Linker::Guard
        INITIALIZE = record_guard({}, {initialize: %w[ActiveRecord::Core ActiveModel::API]}) #: Linker::Guard

        NEW = model_guard #: Linker::Guard
        BUILD = model_guard(:build) #: Linker::Guard
        CREATE = model_guard(:create) #: Linker::Guard
        CREATE_OR_RAISE = model_guard(:create!) #: Linker::Guard

        COLLECTION = PATH.guard({"ActiveRecord::Associations::CollectionProxy" => %i[build new proxy_association]}) #: Linker::Guard
        ASSOCIATION = PATH.guard({
          "ActiveRecord::Associations::CollectionAssociation" => %i[build],
          "ActiveRecord::Associations::Association" => %i[build_record initialize_attributes]
        }) #: Linker::Guard
        REFLECTION = PATH.guard({"ActiveRecord::Reflection::AbstractReflection" => %i[build_association]}) #: Linker::Guard

        #: (untyped, Linker::Guard) -> bool
        def self.record?(record, guard) = ::ActiveRecord::Base === record && guard.covers?(record)

        # A record that is still to be initialized. Rails assigns its attributes just before it yields, so a site does that in the block.
        #: (untyped, Linker::Guard) -> untyped
        def self.blank(model, guard)
          return unless ::ActiveRecord::Base.singleton_class === model && !::ActiveRecord::Base.equal?(model) && guard.covers?(model)

          record = model.allocate
          record if INITIALIZE.covers?(record)
        end

        # Whether `new` would make a record of this very class. The block says if a column is among the attributes.
        #: (untyped) { (String) -> bool } -> bool
        def self.own_class?(model)
          return false if model.abstract_class?

          column = model.inheritance_column
          !model._has_attribute?(column) || !(yield(column.to_s) || model.current_scope || (model.base_class? && model.column_defaults[column]))
        end

        #: (untyped) -> untyped
        def self.association_of(collection)
          return unless ::ActiveRecord::Associations::CollectionProxy === collection && COLLECTION.covers?(collection)

          association = collection.proxy_association
          association if ASSOCIATION.covers?(association) && REFLECTION.covers?(association.reflection)
        end

        # For a build: what keeps every `new` of this model as written.
        #: (Class) -> Linker::Obstacle?
        def self.obstacle_in(model) = NEW.obstacle_in(model.singleton_class) || INITIALIZE.obstacle_in(model)
      end
    end
  end
end
