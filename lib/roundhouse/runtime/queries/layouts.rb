# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Queries
      # What the native walker knows of Arel: for each class, its kind and the fields that Rails' visitors read,
      # in the order that they write them. The kinds and roles are explained in query_shape.rs.
      module Layouts
        #: (Array[String], Symbol, **Symbol) -> Hash[String, [Symbol, Hash[Symbol, Symbol]]]
        def self.nodes(names, kind, **fields) = names.to_h { |name| ["Arel::Nodes::#{name}", [kind, fields]] }
        private_class_method :nodes

        NODES = {
          "Arel::SelectManager" => [:branch, {ast: :required}],
          "Arel::Table" => [:table, {name: :name, table_alias: :name}],
          "Arel::Attributes::Attribute" => [:attribute, {}],
          **nodes(%w[SelectStatement], :statement, with: :absent, cores: :node, orders: :node, limit: :node, offset: :node, lock: :node),
          **nodes(%w[SelectCore], :branch, optimizer_hints: :absent, set_quantifier: :node, projections: :node, source: :node,
            wheres: :node, groups: :node, havings: :node, windows: :absent, comment: :absent),
          **nodes(%w[JoinSource], :branch, left: :required, right: :node),
          **nodes(%w[TableAlias], :table_alias, left: :node, right: :name),
          **nodes(%w[Distinct True False], :branch),
          **nodes(%w[Ascending Descending Group Grouping Limit Lock Not NullsFirst NullsLast Offset On], :branch, expr: :node),
          **nodes(%w[And Or], :branch, children: :node),
          **nodes(%w[Equality NotEqual], :branch, left: :node, right: :operand),
          **nodes(%w[As Between GreaterThan GreaterThanOrEqual LessThan LessThanOrEqual InnerJoin LeadingJoin OuterJoin StringJoin],
            :branch, left: :node, right: :node),
          **nodes(%w[In NotIn], :membership, left: :node, right: :node),
          **nodes(%w[Matches DoesNotMatch], :branch, left: :node, right: :node, escape: :node, case_sensitive: :name),
          **nodes(%w[InfixOperation Addition Subtraction Multiplication Division], :branch, left: :node, operator: :name, right: :node),
          **nodes(%w[Avg Count Exists Max Min Sum], :branch, distinct: :name, expressions: :node, alias: :node),
          **nodes(%w[NamedFunction], :branch, name: :name, distinct: :name, expressions: :node, alias: :node),
          **nodes(%w[HomogeneousIn], :list, attribute: :node, type: :name),
          **nodes(%w[Casted], :value, value: :node),
          **nodes(%w[Quoted], :value, expr: :node),
          **nodes(%w[BoundSqlLiteral], :opaque),
          **nodes(%w[SqlLiteral], :literal, retryable: :name)
        }.freeze

        BINDS = %w[ActiveRecord::Relation::QueryAttribute ActiveModel::Attribute::WithCastValue].freeze

        # What each key of a relation's values does to its SQL. A relation with any other key has no shape.
        CLAUSES = {
          **%w[select joins where group having order limit offset distinct].to_h { |key| [key, key] },
          **%w[left_outer_joins from lock with annotate optimizer_hints].to_h { |key| [key, "absent"] },
          **%w[includes preload eager_load references extending unscope readonly reordering strict_loading create_with
            skip_query_cache].to_h { |key| [key, "ignored"] }
        }.freeze

        VISITORS = %w[Visitor ToSql SQLite PostgreSQL MySQL].map { |name| "Arel::Visitors::#{name}" }.freeze

        # The visitor's methods that a plan stands in for.
        VISITS = [
          *NODES.keys.map { |name| :"visit_#{name.gsub("::", "_")}" },
          :visit_Arel_Nodes_SelectOptions, :visit_ActiveModel_Attribute, :visit_ActiveRecord_Relation_QueryAttribute, :visit_Array, :visit_Integer, :accept, :visit, :aggregate, :bind_block, :collect_nodes_for, :collect_optimizer_hints, :infix_value, :inject_join, :maybe_visit, :quote_column_name, :quote_table_name, :unboundable?
        ].freeze

        ASSUMPTIONS = Linker::Assumptions.new.tap do |assume|
          NODES.each { |name, (_, fields)| assume.skips name, *fields.keys }
          assume.skips "Arel::Nodes::TableAlias", :name, :relation, :table_alias
          assume.skips "Arel::Nodes::HomogeneousIn", :left
          assume.skips "Arel::Nodes::JoinSource", :empty?
          assume.skips "Arel::Nodes::Casted", :nil?
          assume.skips "Arel::Nodes::Quoted", :nil?
          assume.skips "Arel::Nodes::SqlLiteral", :to_s
          assume.skips "ActiveModel::Attribute", :unboundable?, :value_before_type_cast
          assume.skips "Arel::Nodes::Node", :unboundable?
        end

        #: () -> void
        def self.register
          @registered ||= begin
            others = BINDS.to_h { |name| [name, [:value, {value_before_type_cast: :node}]] }
            others["ActiveRecord::Relation::WhereClause"] = [:where_clause, {predicates: :node}]
            layouts = NODES.merge(others).map do |name, (kind, fields)|
              [class_named(name), kind.name, fields.map { |field, role| ["@#{field}", role.name] }]
            end
            Native.use_arel(layouts, CLAUSES.to_a)
            true
          end
        end

        # Evaluated, since one of them is a private constant.
        #: (String) -> Class
        def self.class_named(name) = name.split("::").inject(Object) { |scope, part| scope.module_eval(part) }
        private_class_method :class_named
      end
    end
  end
end
