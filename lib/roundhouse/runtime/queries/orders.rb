# frozen_string_literal: true

require_relative "../records/traits"
require_relative "scopes"

module Roundhouse
  module Runtime
    module Queries
      # `order` with the model's own columns, or with orderings that are already built.
      # A string may be anybody's SQL, so it always goes through Rails' check.
      module Orders
        module QueryMethods
          #: (*untyped) -> untyped
          def order(*args)
            # Rails' own would name itself wrongly in the error.
            return check_if_method_has_arguments!(__callee__, args) if args.empty?

            model = @model || @klass
            plain = Orders.without_sql(args) if RELATION.covers?(self) && MODEL.covers?(model)
            return _roundhouse_stock_order(*args) unless plain
            return spawn.order!(*plain) if @delegate_to_model || @delegate_to_klass || @values[:from] || !SPAWNING.covers?(self) || PATH.verifying?

            copy = clone
            orderings = Orders.orderings(model, @table, plain) or return copy.order!(*plain)
            Orders.append(copy, Native.variable(copy, :@values), plain, orderings)
            copy
          end

          #: (*untyped) -> untyped
          def order!(*args)
            model, values = @model || @klass, @values
            if !@loaded && !@arel && !values[:from] && Orders.without_sql(args).equal?(args) && RELATION.covers?(self) && MODEL.covers?(model)
              orderings = Orders.orderings(model, @table, args)
            end
            return _roundhouse_stock_order!(*args) unless orderings

            original = clone if PATH.verifying?
            Orders.append(self, values, args, orderings)
            @values = PATH.verified(values) { original.order!(*args).values } if original
            self
          end
        end

        module FinderMethods
          private

          #: () -> untyped
          def ordered_relation
            return _roundhouse_stock_ordered_relation unless FINDING.covers?(self)
            return self unless order_values.empty?

            model = @model || @klass
            key = model.primary_key unless model.implicit_order_column || model.query_constraints_list
            (String === key) ? order([@table[key].asc]) : _roundhouse_stock_ordered_relation
          end
        end

        PATH = Linker::FastPath.new(:orders) #: Linker::FastPath
        PATH.replaces "ActiveRecord::FinderMethods", with: FinderMethods
        PATH.replaces "ActiveRecord::QueryMethods", with: QueryMethods
        PATH.on_change { @literal_references = RailsVersion.literal_order_references? if @literal_references.nil? }
        PATH.assumptions.tap do |assume|
          assume.skips "Arel.", :sql
          assume.reads "ActiveRecord::QueryMethods", :VALID_DIRECTIONS
          assume.skips "Arel::Nodes::Ordering", :blank?, :empty?, :to_ary
        end

        RELATION = PATH.guard({
          "ActiveRecord::Relation" => [RailsVersion.relation_model, :table],
          "ActiveRecord::QueryMethods" => %i[check_if_method_has_arguments! sanitize_order_arguments preprocess_order_args flattened_args
            validate_order_args column_references extract_table_name_from order_column arel_column from_clause
            order_values order_values= references_values references_values= assert_modifiable!]
        }) #: Linker::Guard
        SPAWNING = PATH.guard(Scopes::SPAWNING.merge("ActiveRecord::QueryMethods" => %i[order!])) #: Linker::Guard
        FINDING = PATH.guard({
          "ActiveRecord::Relation" => [RailsVersion.relation_model, :table],
          "ActiveRecord::Delegation" => %i[primary_key],
          "ActiveRecord::FinderMethods" => %i[_order_columns]
        }) #: Linker::Guard
        MODEL = PATH.guard({"ActiveRecord::Sanitization::ClassMethods" => %i[sanitize_sql_for_order disallow_raw_sql!]}) #: Linker::Guard

        # The arguments, flattened, if each is one that Rails passes on untouched and never takes for SQL.
        #: (Array[untyped]) -> Array[untyped]?
        def self.without_sql(args)
          first = args.first
          # `first` and `last` pass their orderings in an array.
          return (first if !first.empty? && first.all? { |arg| ordering?(arg) }) if args.size == 1 && first.instance_of?(Array)

          index = 0
          index += 1 while (arg = args[index]) && (name?(arg) || ordering?(arg) || directions?(arg))
          args if first && index == args.size
        end

        # Nil unless each name is one of the model's columns.
        #: (untyped, untyped, Array[untyped]) -> Array[untyped]?
        def self.orderings(model, table, args)
          model.adapter_class # Raises if the model has no connection pool.
          traits = Records::Traits.of(model)
          orderings = []
          found = true #: boolish
          args.each do |arg|
            case arg
            when Symbol then found &&= append_column(orderings, traits, table, arg, :asc)
            when Hash then arg.each_pair { |name, direction| found &&= append_column(orderings, traits, table, name, direction) }
            else orderings << arg
            end
          end
          orderings if found
        end

        #: (untyped, Hash[Symbol, untyped], Array[untyped], Array[untyped]) -> void
        def self.append(relation, values, args, orderings)
          # Only an ordering names a table.
          values[:references] = union(values[:references], references(relation, args)) if args.any?(::Arel::Nodes::Ordering)
          values[:order] = union(values[:order], orderings)
        end

        #: (untyped, Array[untyped]) -> Array[untyped]
        def self.references(relation, args)
          return relation.__send__(:column_references, args) unless @literal_references

          names = []
          args.each { |arg| names << ::Arel::Nodes::SqlLiteral.new(arg.expr.relation.name, retryable: true) if ::Arel::Nodes::Ordering === arg }
          names
        end

        #: (Array[untyped]?, Array[untyped]) -> Array[untyped]
        def self.union(old, new) = (old.nil? && new.size == 1) ? new : (old || []) | new

        #: (Array[untyped], untyped, untyped, Symbol, Symbol) -> boolish
        def self.append_column(orderings, traits, table, name, direction)
          name = traits.attribute_aliases[name.name] || name.name
          orderings << ((direction == :asc) ? table[name].asc : table[name].desc) if traits.columns_hash.key?(name)
        end

        #: (untyped) -> boolish
        def self.ordering?(arg)
          kind = Native.class_of(arg)
          (kind.equal?(::Arel::Nodes::Ascending) || kind.equal?(::Arel::Nodes::Descending)) &&
            ::Arel::Attributes::Attribute === arg.expr && arg.expr.relation.instance_of?(::Arel::Table) && String === arg.expr.relation.name
        end

        #: (untyped) -> bool
        def self.name?(arg) = Symbol === arg && !arg.empty? && !arg.name.include?(".")

        #: (untyped) -> bool
        def self.directions?(arg)
          Native.class_of(arg).equal?(Hash) && !arg.empty? && !arg.any? { |name, direction| !name?(name) || !(:asc.equal?(direction) || :desc.equal?(direction)) }
        end

        private_class_method :references, :union, :append_column, :ordering?, :name?, :directions?
      end
    end
  end
end
