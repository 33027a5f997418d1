# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Writes
      # One record's part in a statement: the attributes to write, and the conditions that find its row.
      class Row
        # @rbs @table: untyped
        # @rbs @verb: Symbol
        # @rbs @values: Hash[String, untyped]
        # @rbs @conditions: Array[untyped]

        # Finding a shape costs less than joining its parts.
        SHAPES = Native::Memo.new(4096)

        # Nil where the SQL would depend on more than the columns' names.
        #: (untyped, Symbol, untyped, untyped) -> Row?
        def self.of(model, verb, values, constraints)
          table, aliases = model.arel_table, model.attribute_aliases
          return unless values.instance_of?(Hash) && values.empty? == (verb == :delete) && table.instance_of?(::Arel::Table) && !table.table_alias
          return if values.any? { |name, value| !(String === name && ::ActiveModel::Attribute === value) || aliases.key?(name) }

          conditions = []
          constraints.each { |name, value| conditions << model.predicate_builder[name, value] }
          new(table, verb, values, conditions) if conditions.all? { |condition| bound?(condition, table) }
        end

        #: (untyped, untyped) -> bool
        def self.bound?(condition, table)
          return false unless condition.instance_of?(::Arel::Nodes::Equality)

          column, bind = condition.left, condition.right
          column.instance_of?(::Arel::Attributes::Attribute) && column.relation == table &&
            bind.instance_of?(::ActiveRecord::Relation::QueryAttribute) && !bind.unboundable? && !bind.nil?
        end

        private_class_method :bound?

        #: (untyped, Symbol, Hash[String, untyped], Array[untyped]) -> void
        def initialize(table, verb, values, conditions)
          @table, @verb, @values, @conditions = table, verb, values, conditions
        end

        #: () -> String
        def shape
          parts = [@verb, @table.name, @values.size].concat(@values.keys)
          @conditions.each { |condition| parts << condition.left.name }
          SHAPES[parts] || (SHAPES[parts] = parts.join("\0").freeze)
        end

        #: () -> Array[untyped]
        def leaves = @values.values.concat(@conditions.map(&:right))

        # The statement as Rails builds it.
        #: () -> untyped
        def arel
          fields = @values.transform_keys { |name| @table[name] }
          return ::Arel::InsertManager.new(@table).insert(fields) if @verb == :insert

          manager = (@verb == :update) ? ::Arel::UpdateManager.new(@table).set(fields) : ::Arel::DeleteManager.new(@table)
          manager.tap { manager.wheres = @conditions }
        end
      end
    end
  end
end
