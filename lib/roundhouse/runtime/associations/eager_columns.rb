# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Associations
      # The columns that an eager load selects, as in `"books"."id" AS t0_r0`. Rails names each anew for every query.
      # They follow from a model's list of columns, which is replaced whenever its schema is loaded.
      module EagerColumns
        JOINS = "ActiveRecord::Associations::JoinDependency"
        # Each table starts again when it is full.
        LIMIT = 1024
        # Of the tables in one query.
        POSITIONS = 16

        module JoinDependency
          private

          #: () -> untyped
          def aliases
            return _roundhouse_stock_aliases if @aliases || !@join_root_alias || !PATH.active?

            kind = ::ActiveRecord::Associations::JoinDependency::Aliases
            tables = []
            join_root.each { |part| tables << kind::Table.new(part, EagerColumns.columns(part.column_names, tables.size)) }
            @aliases = kind.new(tables)
          end
        end

        module Table
          #: () -> Array[untyped]
          def column_aliases
            table = node.table
            return _roundhouse_stock_column_aliases unless columns.frozen? && TABLE.covers?(table) && !EagerColumns.renames?(table, columns)

            EagerColumns.projections(table, columns) { _roundhouse_stock_column_aliases }
          end
        end

        PATH = Linker::FastPath.new(:eager_columns) #: Linker::FastPath
        PATH.replaces JOINS, with: JoinDependency
        PATH.replaces "#{JOINS}::Aliases::Table", with: Table
        PATH.on_change { forget }
        PATH.assumptions.tap do |assume|
          assume.skips JOINS, :join_root_alias
          assume.skips "Arel::Attributes::Attribute", :as
          assume.skips "Arel::Nodes::As", :initialize
          assume.skips "Arel::Nodes::SqlLiteral", :initialize
        end

        TABLE = PATH.guard({"Arel::Table" => %i[[]]}) #: Linker::Guard

        # Frozen if they are kept.
        #: (Array[String], Integer) -> Array[untyped]
        def self.columns(names, position)
          return number(names, position) unless names.frozen? && position < POSITIONS

          forget if @columns.size >= LIMIT
          (@columns[names] ||= [])[position] ||= number(names, position).freeze
        end

        # Whether an attribute's alias has the name of a column.
        #: (untyped, Array[untyped]) -> bool
        def self.renames?(table, columns)
          model = Native.variable(table, :@klass) or return false
          model.attribute_aliases.any? { |name, _| columns.any? { |column| column.name == name } }
        end

        #: (untyped, Array[untyped]) { () -> Array[untyped] } -> Array[untyped]
        def self.projections(table, columns)
          known_table, nodes = @projections[columns]
          return nodes.dup if table.equal?(known_table)

          forget if @projections.size >= LIMIT
          yield.tap { |made| @projections[columns] = [table, made.dup] }
        end

        #: () -> void
        def self.forget
          @columns = {}.compare_by_identity
          @projections = {}.compare_by_identity
        end

        #: (Array[String], Integer) -> Array[untyped]
        def self.number(names, position)
          names.map.with_index { |name, index| ::ActiveRecord::Associations::JoinDependency::Aliases::Column.new(name, "t#{position}_r#{index}") }
        end
        private_class_method :number

        forget
      end
    end
  end
end
