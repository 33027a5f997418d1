# frozen_string_literal: true

require_relative "../gems/tracing"
require_relative "dialect"
require_relative "statement"

module Roundhouse
  module Runtime
    module Queries
      # Loading, `exists?`, `pluck` and calculations, planned from the relation's values.
      # Rails 7.2 has `@klass` and `@delegate_to_klass` where later versions say "model".
      module Terminals
        METHODS = "ActiveRecord::QueryMethods"
        # Rails compares references with the names of tables in lower case.
        LOWER_CASE = /\A[a-z0-9_]+\z/

        module Relation
          private

          #: () ?{ (untyped) -> void } -> untyped
          def exec_queries(&block)
            values = @values
            return _roundhouse_stock_exec_queries(&block) unless !@future_result && Terminals.only_loads?(values, @table) && LOADING.covers_extended?(self)

            rows = exec_main_query
            records = rows.empty? ? [].freeze : (@model || @klass)._load_from_sql(rows, &block).freeze
            preload_associations(records) if !@skip_preloading_value && (values[:preload] || values[:includes])
            records
          end

          #: (?async: untyped) -> untyped
          def exec_main_query(async: false)
            model, values = @model || @klass, @values
            if !async && !@none && !@arel && !values[:skip_query_cache] && Terminals.covers?(self, model) &&
                (QUERYING.covers?(model) || (traced = Gems::Tracing::MODEL.covers?(model))) && (Terminals.never_joins?(values, @table) || !eager_loading?)
              statement = Statement.of(self, model, @table, values)
            end
            return _roundhouse_stock_exec_main_query(async:) unless statement

            model.with_connection do |connection|
              traced ? Gems::Tracing.query(model, connection, statement) : statement.select_all(connection, "#{model.name} Load")
            end
          end
        end

        module FinderMethods
          #: (?untyped) -> untyped
          def exists?(conditions = :none)
            model, values = @model || @klass, @values
            if :none.equal?(conditions) && !@none && !(@delegate_to_model || @delegate_to_klass) && !values[:offset] && values[:limit] != 0 &&
                !values[:skip_query_cache] && Terminals.never_joins?(values, @table) && Terminals.covers?(self, model)
              values = values.except(:distinct, :order)
              values[:select] = [RailsVersion.exists_projection]
              values[:limit] = 1
              statement = Statement.of(self, model, @table, values)
            end
            return _roundhouse_stock_exists?(conditions) unless statement

            model.with_connection { |connection| statement.select_all(connection, "#{model.name} Exists?").rows.size == 1 }
          end
        end

        module Calculations
          #: (*untyped) -> untyped
          def pluck(*column_names)
            model, values = @model || @klass, @values
            if !@none && !@loaded && !@async && !(@delegate_to_model || @delegate_to_klass) && Terminals.stands_alone?(values) &&
                Terminals.covers?(self, model) && (columns = Terminals.columns(model, @table, column_names))
              statement = Statement.of(self, model, @table, values.merge(select: columns))
            end
            return _roundhouse_stock_pluck(*column_names) unless statement

            type_cast_pluck_values(model.with_connection { |connection| statement.select_all(connection, "#{model.name} Pluck") }, columns)
          end

          private

          #: (String, untyped, untyped) -> untyped
          def execute_simple_calculation(operation, column_name, distinct)
            model, values = @model || @klass, @values
            if !distinct && !@async && !(@delegate_to_model || @delegate_to_klass) && !values[:limit] && !values[:offset] &&
                !values[:skip_query_cache] && Terminals.covers?(self, model) &&
                (:all.equal?(column_name) ? operation == "count" : Terminals.column_name(model, column_name))
              column = aggregate_column(column_name)
              values = values.except(:distinct, :order)
              values[:select] = [operation_over_aggregate_column(column, operation, distinct)]
              statement = Statement.of(self, model, @table, values)
            end
            return _roundhouse_stock_execute_simple_calculation(operation, column_name, distinct) unless statement

            result = model.with_connection { |connection| statement.select_all(connection, "#{model.name} #{operation.capitalize}") }
            type = column.type_caster unless operation == "count"
            type = type.subtype if ::ActiveRecord::Enum::EnumType === type
            type_cast_calculated_value(result.cast_values.first, operation, type)
          end
        end

        PATH = Linker::FastPath.new(:terminals) #: Linker::FastPath
        PATH.replaces "ActiveRecord::Relation", with: Relation
        PATH.replaces "ActiveRecord::FinderMethods", with: FinderMethods
        PATH.replaces "ActiveRecord::Calculations", with: Calculations
        PATH.on_change { Layouts.register }
        PATH.assumptions.tap do |assume|
          assume.skips "ActiveRecord::Relation::WhereClause", :ast, :empty?, :contradiction?, :predicates, :predicates_with_wrapped_sql_literals,
            :non_empty_predicates, :wrap_sql_literal
          assume.skips "Arel::SelectManager", :initialize, :join_sources, :where, :having, :take, :skip, :group, :order, :project, :distinct, :locked
          assume.skips "Arel::Table", :[]
          assume.skips "Arel::Collectors::Composite", :<<, :add_bind, :add_binds, :value
          assume.skips "Arel::Collectors::SQLString", :<<, :add_bind, :add_binds
          assume.skips "Arel::Collectors::Bind", :add_bind, :add_binds
          assume.skips "Arel::Visitors::ToSql", :compile
          assume.skips "ActiveRecord::ConnectionAdapters::AbstractAdapter", :to_sql_and_binds, :collector, :select_rows, :sanitize_limit
          assume.replaces "ActiveRecord::ConnectionAdapters::DatabaseStatements", :select_all
          assume.replaces "ActiveRecord::ConnectionAdapters::QueryCache", :select_all
          assume.replaces "ActiveRecord::Attributes::ClassMethods", :reload_schema_from_cache
          assume.reads "ActiveRecord::FinderMethods", :ONE_AS_ONE
        end

        DIALECTS = Dialects.new(PATH, %i[select_all select_rows to_sql_and_binds collector sanitize_limit])

        LOADING = PATH.guard({
          "ActiveRecord::Relation" => [RailsVersion.relation_model, :scheduled?, :skip_query_cache_if_necessary, :instantiate_records, :eager_loading?, :preload_associations, :skip_preloading_value, :joined_includes_values, :references_eager_loaded_tables?],
          METHODS => %i[lock_value skip_query_cache_value readonly_value strict_loading_value preload_values includes_values
            eager_load_values references_values joins_values left_outer_joins_values]
        }) #: Linker::Guard

        RELATION = PATH.guard({
          "ActiveRecord::Relation" => [RailsVersion.relation_model, :table, :loaded?, :initialize_copy, :skip_query_cache_if_necessary, :eager_loading?, :has_limit_or_offset?],
          "ActiveRecord::Delegation" => %i[with_connection],
          "ActiveRecord::SpawnMethods" => %i[spawn except relation_with],
          "ActiveRecord::FinderMethods" => %i[construct_relation_for_exists],
          "ActiveRecord::Calculations" => %i[has_include? aggregate_column build_count_subquery?],
          METHODS => %i[arel build_arel build_joins build_join_buckets select_named_joins select_association_list build_select build_order
            build_with build_cast_value arel_columns arel_column flattened_args _select! limit! distinct! unscope unscope!
            select_values select_values= joins_values left_outer_joins_values group_values order_values with_values annotate_values
            optimizer_hints_values includes_values eager_load_values references_values where_clause having_clause from_clause
            limit_value offset_value distinct_value lock_value skip_query_cache_value]
        }) #: Linker::Guard

        QUERYING = PATH.guard({"ActiveRecord::Querying" => %i[_query_by_sql]}) #: Linker::Guard
        MODEL = PATH.guard({
          "ActiveRecord::Sanitization::ClassMethods" => %i[sanitize_sql disallow_raw_sql!],
          "ActiveRecord::ModelSchema::ClassMethods" => [:columns_hash, :columns, :column_names, *RailsVersion.column_filters]
        }) #: Linker::Guard

        # Every page of Kaminari's is an extended relation.
        #: (untyped, untyped) -> bool
        def self.covers?(relation, model) = RELATION.covers_extended?(relation) && MODEL.covers?(model)

        # Whether the relation can never turn what it includes into joins.
        #: (Hash[Symbol, untyped], untyped) -> bool
        def self.never_joins?(values, table)
          return false unless none?(values[:eager_load])
          return true if none?(values[:includes])

          none?(values[:joins]) && none?(values[:left_outer_joins]) &&
            (none?(values[:references]) || (values[:references].all?(table.name) && table.name.match?(LOWER_CASE)))
        end

        # Whether loading is only the query, the records and their preloads.
        #: (Hash[Symbol, untyped], untyped) -> bool
        def self.only_loads?(values, table)
          !values[:lock] && !values[:skip_query_cache] && !values[:readonly] && values[:strict_loading].nil? && never_joins?(values, table)
        end

        #: (Hash[Symbol, untyped]) -> bool
        def self.stands_alone?(values) = !values[:skip_query_cache] && none?(values[:eager_load]) && none?(values[:includes])

        # Nil unless each name is one of the model's columns.
        #: (untyped, untyped, Array[untyped]) -> Array[untyped]?
        def self.columns(model, table, names)
          columns = names.filter_map { |name| (column = column_name(model, name)) && table[column] }
          columns if columns.size == names.size && !names.empty?
        end

        # Nil until the schema is loaded, and for a string that Rails might refuse as raw SQL.
        #: (untyped, untyped) -> String?
        def self.column_name(model, name)
          name = (Symbol === name) ? name.name : (-name if name.instance_of?(String) && name.ascii_only? && name.match?(Statement::IDENTIFIER))
          name = model.attribute_aliases[name] || name
          name if model.instance_variable_get(:@columns_hash)&.key?(name)
        end

        #: (Array[untyped]?) -> bool
        def self.none?(list) = list.nil? || list.empty?
        private_class_method :none?
      end
    end
  end
end
