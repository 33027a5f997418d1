# frozen_string_literal: true

require_relative "../records/traits"
require_relative "scopes"

module Roundhouse
  module Runtime
    module Queries
      # `where` with a hash of the model's own columns, straight to the nodes that Rails would build.
      # Nothing is remembered: aliases, associations and types are looked up at each call.
      module Conditions
        # Those that every predicate builder starts with.
        RAILS_HANDLERS = 5

        module QueryMethods
          #: (*untyped) -> untyped
          def where(*args)
            conditions, model = args[0], @model || @klass
            single = args.size == 1 && Native.class_of(conditions).equal?(Hash) && conditions.size == 1 && !conditions.compare_by_identity?
            return _roundhouse_stock_where(*args) unless single && SPAWNING.covers?(self)
            return _roundhouse_stock_where(*args) if (@delegate_to_model || @delegate_to_klass) && !Scopes.outside?(model)

            copy = clone
            traits = Records::Traits.of(model)
            conditions.each_pair { |key, value| Conditions.match(copy, model, traits, key, value) || copy.where!(conditions) }
            copy
          end

          #: (untyped, *untyped) -> untyped
          def where!(opts, *rest)
            predicates = Conditions.predicates(self, @model || @klass, @predicate_builder, opts) if rest.empty? && !@loaded && !@arel
            return _roundhouse_stock_where!(opts, *rest) unless predicates

            Conditions.append(@values, predicates)
            self
          end
        end

        PATH = Linker::FastPath.new(:conditions) #: Linker::FastPath
        PATH.replaces "ActiveRecord::QueryMethods", with: QueryMethods
        PATH.assumptions.tap do |assume|
          assume.skips "ActiveRecord::Relation::WhereClause", :+, :initialize
          assume.skips "ActiveRecord::PredicateBuilder.", :references
          assume.skips "ActiveRecord::PredicateBuilder", :initialize, :register_handler, :build_from_hash, :convert_dot_notation_to_hash,
            :expand_from_hash, :[], :build, :build_bind_attribute, :handler_for
          assume.skips "ActiveRecord::PredicateBuilder::BasicObjectHandler", :call
          assume.skips "ActiveRecord::PredicateBuilder::ArrayHandler", :call
          assume.skips "ActiveRecord::TableMetadata", :type, :associated_with, :associated_with?, :aggregated_with?, :reflect_on_aggregation
          assume.skips "ActiveRecord::TypeCaster::Map", :type_for_attribute
          assume.skips "Arel::Table", :[], :type_for_attribute
          assume.skips "Arel::Attributes::Attribute", :eq, :quoted_node
          assume.skips "Arel::Nodes.", :build_quoted
        end

        RELATION = PATH.guard({
          "ActiveRecord::Relation" => [RailsVersion.relation_model, :predicate_builder],
          "ActiveRecord::QueryMethods" => %i[build_where_clause where_clause where_clause= assert_modifiable!],
          "ActiveModel::ForbiddenAttributesProtection" => %i[sanitize_forbidden_attributes]
        }) #: Linker::Guard
        FRESH = PATH.guard(RELATION.guarded.merge({"ActiveRecord::QueryMethods" => %i[where!]}) { |_, skipped, more| skipped + more }) #: Linker::Guard
        SPAWNING = PATH.guard(Scopes::SPAWNING) #: Linker::Guard

        MODEL = PATH.guard({
          "ActiveRecord::Core::ClassMethods" => %i[predicate_builder arel_table type_caster],
          "ActiveRecord::Reflection::ClassMethods" => %i[_reflect_on_association reflect_on_aggregation],
          "ActiveModel::AttributeRegistration::ClassMethods" => %i[type_for_attribute],
          "ActiveModel::AttributeMethods::ClassMethods" => %i[resolve_attribute_name]
        }) #: Linker::Guard

        # Nil, before any value has been touched, where only Rails can say.
        #: (untyped, untyped, untyped, untyped) -> Array[untyped]?
        def self.predicates(relation, model, builder, conditions)
          return unless RELATION.covers?(relation)
          return [conditions] if ::Arel::Nodes::Node === conditions
          return unless Native.class_of(conditions).equal?(Hash) && MODEL.covers?(model)

          traits = Records::Traits.of(model)
          return unless models_own?(builder, traits)

          predicates = from_hash(traits, builder, conditions)
          return predicates unless predicates && PATH.verifying?

          # Rails' nodes compare their values as the database will see them, which would fix those too soon.
          PATH.verified(describe(predicates)) do
            describe(predicates = relation.__send__(:build_where_clause, conditions).__send__(:predicates))
          end
          predicates
        end

        # Does `where!(column => value)` to a relation that has just been made, unless it returns nil.
        #: (untyped, untyped, untyped, untyped, untyped) -> untyped
        def self.match(relation, model, traits, column, value)
          return unless FRESH.covers?(relation) && MODEL.covers?(model) && !PATH.verifying?

          builder = Native.variable(relation, :@predicate_builder)
          name = column_name(traits, column, value) if models_own?(builder, traits)
          append(Native.variable(relation, :@values), [build(traits, builder, name, value)]) if name
        end

        #: (Hash[Symbol, untyped], Array[untyped]) -> untyped
        def self.append(values, predicates)
          clause = values[:where]
          values[:where] = ::ActiveRecord::Relation::WhereClause.new(clause ? clause.__send__(:predicates) + predicates : predicates)
        end

        #: (untyped, untyped) -> bool
        def self.models_own?(builder, traits)
          builder.equal?(traits.predicate_builder) && Native.class_of(builder).equal?(::ActiveRecord::PredicateBuilder)
        end

        # Nil if a key is no column's, or repeats an earlier one.
        #: (untyped, untyped, Hash[untyped, untyped]) -> Array[untyped]?
        def self.from_hash(traits, builder, conditions)
          return if conditions.empty? || conditions.compare_by_identity?

          names, values = conditions.keys, conditions.values
          index = -1
          while (index += 1) < names.size
            name = column_name(traits, names[index], values[index]) or return
            names[index] = name
          end
          return if names.size > 1 && names.uniq!

          index = -1
          names.map! { |name| build(traits, builder, name, values[index += 1]) }
        end

        # Nil if the key names another table, an association or an aggregation.
        #: (untyped, untyped, untyped) -> String?
        def self.column_name(traits, key, value)
          name = (Symbol === key) ? key.name : (key if Native.class_of(key).equal?(String))
          aliases = traits.attribute_aliases
          if (target = aliases[name])
            name = key = (-target unless aliases.key?(target))
          end
          return if name.nil? || Hash === value || name.include?(".")

          key = key.to_sym
          name unless traits._reflections.key?(key) || traits.aggregate_reflections.key?(key)
        end

        #: (untyped, untyped, String, untyped) -> untyped
        def self.build(traits, builder, name, value)
          attribute = ::Arel::Attributes::Attribute.new(builder.__send__(:table).arel_table, name)
          only_rails = Native.variable(builder, :@handlers).size == RAILS_HANDLERS
          (predicate(attribute, name, traits.attribute_types[name], value) if only_rails) || builder.build(attribute, value)
        end

        #: (untyped, String, untyped, untyped) -> untyped
        def self.predicate(attribute, name, type, value)
          return equality(attribute, name, type, value) if scalar?(value)

          kind = Native.class_of(value)
          return unless kind.equal?(Array) || kind.equal?(Set)
          return if value.empty? || value.respond_to?(:id)

          values = kind.equal?(Set) ? value.to_a : value + []
          return unless values.all?(Integer) || values.all?(String) || values.all?(Symbol)
          return if type.force_equality?(value)
          return ::Arel::Nodes::HomogeneousIn.new(values, attribute, :in) if values.size > 1

          equality(attribute, name, type, values.first) if scalar?(values.first)
        end

        #: (untyped, String, untyped, untyped) -> untyped
        def self.equality(attribute, name, type, value)
          ::Arel::Nodes::Equality.new(attribute, ::ActiveRecord::Relation::QueryAttribute.new(name, value, type))
        end

        #: (untyped) -> bool
        def self.scalar?(value)
          case value
          when Integer, String, Symbol, nil, true, false then !value.respond_to?(:id)
          else false
          end
        end

        #: (Array[untyped]) -> Array[untyped]
        def self.describe(predicates)
          predicates.map do |node|
            bind = node.right if node.instance_of?(::Arel::Nodes::Equality)
            next [node.left, bind.name, bind.value_before_type_cast, bind.type] if ::ActiveModel::Attribute === bind

            node.instance_of?(::Arel::Nodes::HomogeneousIn) ? node : node.class
          end
        end

        private_class_method :models_own?, :from_hash, :column_name, :build, :predicate, :equality, :scalar?, :describe
      end
    end
  end
end
