# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Writes
      # One record's part in a statement: the attributes to write, and the keys that find its row.
      class Row
        # @rbs @table: untyped
        # @rbs @verb: Symbol
        # @rbs @columns: Array[String]
        # @rbs @keys: Array[String]

        # Finding a shape costs less than joining its parts.
        SHAPES = Native::Memo.new(4096)
        RAILS_HANDLERS = 5

        # A bind for each column, and then for each key.
        attr_reader :leaves #: Array[untyped]

        # Nil where the SQL would depend on more than the columns' names.
        #: (untyped, Symbol, untyped, untyped) -> Row?
        def self.of(model, verb, values, constraints)
          table, aliases = model.arel_table, model.attribute_aliases
          return unless values.instance_of?(Hash) && constraints.instance_of?(Hash) && values.empty? == (verb == :delete)
          return unless table.instance_of?(::Arel::Table) && !table.table_alias

          columns, leaves, keys = values.keys, values.values, constraints.keys
          return unless plain_names?(columns, aliases) && plain_names?(keys, aliases) && leaves.all?(::ActiveModel::Attribute)

          keys.each { |key| leaves << (bind(model.predicate_builder, table, key, constraints[key]) || (return nil)) }
          new(table, verb, columns, keys, leaves)
        end

        #: (Array[untyped], untyped) -> bool
        def self.plain_names?(names, aliases)
          index = 0
          index += 1 while String === names[index] && !aliases.key?(names[index])
          index == names.size
        end

        # Nil unless the condition is that the column equals one value.
        #: (untyped, untyped, String, untyped) -> untyped
        def self.bind(builder, table, key, value)
          type = table.type_for_attribute(key) if plain_key?(builder, table, value)
          bind = Plans::KEY_TYPE.covers?(type) ? ::ActiveRecord::Relation::QueryAttribute.new(key, value, type) : bind_in(builder[key, value], table, key)
          bind if bind.instance_of?(::ActiveRecord::Relation::QueryAttribute) && !bind.unboundable? && !bind.nil?
        end

        #: (untyped, untyped, untyped) -> bool
        def self.plain_key?(builder, table, value)
          (Integer === value || Native.class_of(value).equal?(String)) && Plans::BUILDER.covers?(builder) &&
            Native.variable(builder, :@handlers).size == RAILS_HANDLERS && Native.variable(builder, :@table).arel_table.equal?(table)
        end

        #: (untyped, untyped, String) -> untyped
        def self.bind_in(condition, table, key)
          column = condition.left if condition.instance_of?(::Arel::Nodes::Equality)
          condition.right if column.instance_of?(::Arel::Attributes::Attribute) && column.relation == table && column.name == key
        end

        private_class_method :plain_names?, :bind, :plain_key?, :bind_in

        #: (untyped, Symbol, Array[String], Array[String], Array[untyped]) -> void
        def initialize(table, verb, columns, keys, leaves)
          @table, @verb, @columns, @keys, @leaves = table, verb, columns, keys, leaves
        end

        #: () -> String
        def shape
          name = @table.name
          SHAPES[@verb, name, @columns, @keys] || (SHAPES[@verb, name, @columns, @keys] = [@verb, name, @columns.size, *@columns, *@keys].join("\0").freeze)
        end

        # The statement as Rails builds it.
        #: () -> untyped
        def arel
          fields = @columns.map { |name| @table[name] }.zip(@leaves).to_h
          return ::Arel::InsertManager.new(@table).insert(fields) if @verb == :insert

          manager = (@verb == :update) ? ::Arel::UpdateManager.new(@table).set(fields) : ::Arel::DeleteManager.new(@table)
          manager.tap { manager.wheres = @keys.zip(@leaves.drop(@columns.size)).map { |key, bind| @table[key].eq(bind) } }
        end
      end
    end
  end
end
