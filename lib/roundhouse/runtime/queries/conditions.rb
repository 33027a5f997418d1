# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Queries
      # `where` with a hash of the model's own columns, straight to the nodes that Rails would build.
      # Nothing is remembered: aliases, associations and types are looked up at each call.
      module Conditions
        # Those that every predicate builder starts with.
        RAILS_HANDLERS = 5

        module QueryMethods
          #: (untyped, *untyped) -> untyped
          def where!(opts, *rest)
            predicates = Conditions.predicates(self, @model || @klass, @predicate_builder, opts) if rest.empty? && !@loaded && !@arel
            return _roundhouse_stock_where!(opts, *rest) unless predicates

            clause = @values[:where]
            @values[:where] = ::ActiveRecord::Relation::WhereClause.new(clause ? clause.__send__(:predicates) + predicates : predicates)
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
          return unless Native.class_of(conditions).equal?(Hash) && MODEL.covers?(model) && models_own?(builder, model)

          predicates = from_hash(model, builder, conditions)
          return predicates unless PATH.verifying? && predicates

          # Rails' nodes compare their values as the database will see them, which would fix those too soon.
          PATH.verified(describe(predicates)) do
            describe(predicates = relation.__send__(:build_where_clause, conditions).__send__(:predicates))
          end
          predicates
        end

        #: (untyped, untyped) -> bool
        def self.models_own?(builder, model)
          builder.equal?(model.predicate_builder) && Native.class_of(builder).equal?(::ActiveRecord::PredicateBuilder)
        end

        #: (untyped, untyped, Hash[untyped, untyped]) -> Array[untyped]?
        def self.from_hash(model, builder, conditions)
          names = column_names(model, conditions) or return
          table = builder.__send__(:table).arel_table
          types = model.attribute_types
          has_handlers = builder.instance_variable_get(:@handlers).size != RAILS_HANDLERS
          index = -1
          conditions.each_value do |value|
            attribute = ::Arel::Attributes::Attribute.new(table, name = names[index += 1])
            names[index] = (predicate(attribute, name, types[name], value) unless has_handlers) || builder.build(attribute, value)
          end
          names
        end

        # Nil if a key names another table, an association or an aggregation, or repeats an earlier one.
        #: (untyped, Hash[untyped, untyped]) -> Array[untyped]?
        def self.column_names(model, conditions)
          return if conditions.empty? || conditions.compare_by_identity?

          aliases, associations, aggregations = model.attribute_aliases, model._reflections, model.aggregate_reflections
          names = []
          conditions.each_pair do |key, value|
            name = (Symbol === key) ? key.name : (key if Native.class_of(key).equal?(String))
            if (target = aliases[name])
              name = key = (-target unless aliases.key?(target))
            end
            next if name.nil? || Hash === value || name.include?(".") || names.include?(name)

            names << name unless associations.key?(key = key.to_sym) || aggregations.key?(key)
          end
          names if names.size == conditions.size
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

        private_class_method :models_own?, :from_hash, :column_names, :predicate, :equality, :scalar?, :describe
      end
    end
  end
end
