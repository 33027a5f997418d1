# frozen_string_literal: true

require_relative "../queries/dialect"
require_relative "row"

module Roundhouse
  module Runtime
    module Writes
      # The INSERT, UPDATE and DELETE of one record, from a plan for each table and list of columns. The adapter is given SQL in place of a tree.
      module Plans
        # All that Rails' visitors do for such statements.
        VISITS = [
          *%w[InsertStatement UpdateStatement DeleteStatement ValuesList Assignment UnqualifiedColumn Equality].map { |node| :"visit_Arel_Nodes_#{node}" },
          :prepare_update_statement, :prepare_delete_statement, :visit_Arel_Table, :visit_Arel_Attributes_Attribute, :visit_ActiveModel_Attribute,
          :visit_ActiveRecord_Relation_QueryAttribute, :accept, :visit, :bind_block, :collect_nodes_for, :inject_join, :maybe_visit, :quote_column_name,
          :quote_table_name, :unboundable?
        ].freeze #: Array[Symbol]
        NOTHING = {}.freeze #: Hash[String, untyped]

        module Persistence
          #: (untyped, untyped, untyped) -> untyped
          def _insert_record(connection, values, returning)
            row = Row.of(self, :insert, values, NOTHING) if INSERTING.covers?(self) && !connection.prefetch_primary_key?(table_name)
            sql, binds = Plans.statement(row, connection) if row
            return _roundhouse_stock__insert_record(connection, values, returning) unless sql

            connection.insert(sql, "#{self} Create", primary_key || false, nil, nil, binds, returning:)
          end

          #: (untyped, untyped) -> untyped
          def _update_record(values, constraints)
            row = Row.of(self, :update, values, constraints) if Plans.unconstrained?(self)
            return _roundhouse_stock__update_record(values, constraints) unless row

            with_connection do |connection|
              sql, binds = Plans.statement(row, connection)
              sql ? connection.update(sql, "#{self} Update", binds) : connection.update(row.arel, "#{self} Update")
            end
          end

          #: (untyped) -> untyped
          def _delete_record(constraints)
            row = Row.of(self, :delete, NOTHING, constraints) if Plans.unconstrained?(self)
            return _roundhouse_stock__delete_record(constraints) unless row

            with_connection do |connection|
              sql, binds = Plans.statement(row, connection)
              sql ? connection.delete(sql, "#{self} Destroy", binds) : connection.delete(row.arel, "#{self} Destroy")
            end
          end
        end

        PATH = Linker::FastPath.new(:write_plans) #: Linker::FastPath
        PATH.replaces "ActiveRecord::Persistence::ClassMethods", with: Persistence
        PATH.assumptions.tap do |assume|
          assume.skips "Arel::InsertManager", :initialize, :insert, :create_values
          assume.skips "Arel::UpdateManager", :initialize, :set, :wheres=
          assume.skips "Arel::DeleteManager", :initialize, :wheres=
          assume.skips "Arel::Table", :[]
          assume.skips "Arel::Visitors::ToSql", :compile
          assume.skips "Arel::Collectors::Composite", :<<, :add_bind, :value
          assume.skips "Arel::Collectors::SQLString", :<<, :add_bind
          assume.skips "Arel::Collectors::Bind", :add_bind
          assume.skips "ActiveRecord::ConnectionAdapters::AbstractAdapter", :to_sql_and_binds, :collector
          assume.skips "ActiveRecord::PredicateBuilder::BasicObjectHandler", :call
          assume.skips "ActiveRecord::TableMetadata", :type
          assume.skips "Arel::Attributes::Attribute", :eq, :quoted_node
          assume.skips "Arel::Nodes.", :build_quoted
          %w[Integer String].each { |key| assume.skips key, :id }
          %i[insert update delete].each { |verb| assume.replaces "ActiveRecord::ConnectionAdapters::DatabaseStatements", verb }
        end

        MODEL = PATH.guard({"ActiveRecord::Persistence::ClassMethods" => %i[build_default_constraint]}) #: Linker::Guard
        # Rails finds the connection again, to ask whether keys are prefetched.
        INSERTING = PATH.guard({"ActiveRecord::ModelSchema::ClassMethods" => %i[prefetch_primary_key?], "ActiveRecord::ConnectionHandling" => %i[with_connection]}) #: Linker::Guard
        BUILDER = PATH.guard({"ActiveRecord::PredicateBuilder" => %i[initialize register_handler [] build build_bind_attribute handler_for table]}) #: Linker::Guard
        KEY_TYPE = PATH.guard({"ActiveModel::Type::Value" => %i[force_equality?]}) #: Linker::Guard
        # A gem that overrides one of these may look for its tenant in the tree.
        DIALECTS = Queries::Dialects.new(PATH, %i[insert update delete to_sql_and_binds collector], visits: VISITS)

        # Whether no scope for all queries adds its conditions.
        #: (untyped) -> bool
        def self.unconstrained?(model) = MODEL.covers?(model) && !model.default_scopes?(all_queries: true) && !model.global_current_scope

        # The SQL and binds, or nil where Rails must write them.
        #: (Row, untyped) -> Array[untyped]?
        def self.statement(row, connection)
          visitor = connection.visitor
          dialect = DIALECTS.find(connection, visitor) if PATH.active?
          return unless dialect

          shape = row.shape
          plan = dialect[shape]
          plan = dialect[shape] = dialect.plan_for(connection, row.arel.ast, row.leaves) if plan.nil?
          parts = plan.to_sql_and_binds(row.leaves, visitor, connection)&.first(2) if plan
          PATH.verified(parts) { connection.__send__(:to_sql_and_binds, row.arel).first(2) }
        rescue
          # Rails has cleared the query cache by the time it finds that a value cannot be quoted.
          ::ActiveRecord::Base.clear_query_caches_for_current_thread if connection.pool.dirties_query_cache
          raise
        end
      end
    end
  end
end
