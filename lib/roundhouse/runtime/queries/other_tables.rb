# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Queries
      # `where(authors: {id: 1})`, which is also how a through association names its owner. Rails still finds the table and builds each node.
      module OtherTables
        NOTHING = [].freeze

        PATH = Linker::FastPath.new(:table_conditions) #: Linker::FastPath
        PATH.assumptions.tap do |assume|
          assume.skips "ActiveRecord::PredicateBuilder.", :references
          assume.skips "ActiveRecord::PredicateBuilder", :build_from_hash, :convert_dot_notation_to_hash, :expand_from_hash
          assume.skips "ActiveRecord::TableMetadata", :associated_with, :associated_with?, :aggregated_with?, :reflect_on_aggregation
          assume.skips "ActiveRecord::Associations::JoinDependency", :each
          assume.skips "ActiveRecord::Associations::JoinDependency::JoinBase", :each, :table_name
        end

        RELATION = PATH.guard({
          "ActiveRecord::QueryMethods" => %i[references_values references_values= lookup_table_klass_from_join_dependencies each_join_dependencies
            build_join_dependencies joins_values left_outer_joins_values eager_load_values includes_values]
        }) #: Linker::Guard

        # Notes the table among the relation's references. Nil, before that, unless the one key is a table's.
        #: (untyped, untyped, untyped, untyped, Hash[untyped, untyped]) -> Array[untyped]?
        def self.predicates(relation, model, traits, builder, conditions)
          return unless conditions.size == 1 && RELATION.covers?(relation)

          key, columns = conditions.keys[0], conditions.values[0]
          name = name_of(key) if Native.class_of(columns).equal?(Hash)
          return unless name

          own = builder.__send__(:table)
          return if traits.attribute_aliases.key?(name) || own.has_column?(name)

          values = Native.variable(relation, :@values)
          values[:references] = (values[:references] || NOTHING) | [::Arel.sql(name, retryable: true)]
          build(own.associated_table(name) { |table| joined_model(relation, model, values, table) }, columns.transform_keys(&:to_s))
        end

        # As it would be once it had been a hash's key.
        #: (untyped) -> String?
        def self.name_of(key)
          return -key.name if Symbol === key

          (key.frozen? ? key : -key) if Native.class_of(key).equal?(String)
        end

        #: (untyped, untyped, Hash[Symbol, untyped], String) -> untyped
        def self.joined_model(relation, model, values, table)
          if values[:joins] || values[:left_outer_joins] || values[:eager_load] || values[:includes]
            relation.__send__(:lookup_table_klass_from_join_dependencies, table)
          elsif table == model.table_name
            model
          end
        end

        # A table that is no model's has no associations, so each key is a column.
        #: (untyped, Hash[String, untyped]) -> Array[untyped]
        def self.build(table, columns)
          builder = table.predicate_builder
          return builder.__send__(:expand_from_hash, columns) if Native.variable(table, :@klass) || columns.size != 1 || Hash === (value = columns.values[0])

          predicate = builder[columns.keys[0], value]
          (Array === predicate) ? predicate : [predicate]
        end

        private_class_method :name_of, :joined_model, :build
      end
    end
  end
end
