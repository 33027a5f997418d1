# frozen_string_literal: true

require_relative "../records/traits"
require_relative "leaves"
require_relative "tally"

module Roundhouse
  module Runtime
    module Queries
      # One run of a query that is planned from a relation's values, so that no Arel tree is built.
      class Statement
        # @rbs @relation: untyped
        # @rbs @model: untyped
        # @rbs @values: Hash[Symbol, untyped]
        # @rbs @shape: String
        # @rbs @leaves: Array[untyped]
        # @rbs @arel: untyped

        IDENTIFIER = /\A[a-zA-Z_]\w*\z/

        # Nil where the values have no shape. That covers those that Rails knows can match nothing.
        #: (untyped, untyped, untyped, Hash[Symbol, untyped]) -> Statement?
        def self.of(relation, model, table, values)
          # Made anew whenever the model's columns may have changed. Asking for it would load the schema sooner than Rails does.
          types = Native.variable(model, :@attribute_types)
          traits = Records::Traits.of(model)
          return unless types && table.equal?(traits.arel_table)

          leaves = []
          schema = (types.object_id * 2) + (traits.enumerate_columns_in_select_statements ? 1 : 0)
          shape = Native.relation_shape(schema, table, values, leaves)
          new(relation, model, values, shape, leaves) if shape && Leaves.settle(leaves)
        rescue ::RangeError
          nil # Whether this one gets out depends on where Rails meets it.
        end

        #: (untyped, untyped, Hash[Symbol, untyped], String, Array[untyped]) -> void
        def initialize(relation, model, values, shape, leaves)
          @relation = relation
          @model = model
          @values = values
          @shape = shape
          @leaves = leaves
        end

        # What `select_all` returns for the query's Arel.
        #: (untyped, String) -> untyped
        def select_all(connection, name)
          parts = planned(connection)
          return connection.select_all(arel, name) unless parts

          parts = Terminals::PATH.verified(parts) { connection.__send__(:to_sql_and_binds, arel) } if Terminals::PATH.verifying?
          sql, binds, preparable, allow_retry = parts
          if allow_retry && !RailsVersion.query_cache_retries_strings? && connection.query_cache_enabled
            uncached = ::ActiveRecord::ConnectionAdapters::DatabaseStatements.instance_method(:select_all)
            connection.__send__(:cache_sql, sql, name, binds) { uncached.bind_call(connection, sql, name, binds, preparable:, allow_retry:) }
          else
            connection.select_all(sql, name, binds, preparable:, allow_retry:)
          end
        end

        private

        #: () -> untyped
        def arel
          @arel ||= @relation.clone.tap { |copy| copy.instance_variable_set(:@values, @values.dup) }.arel
        end

        # What `to_sql_and_binds` would return.
        #: (untyped) -> Array[untyped]?
        def planned(connection)
          visitor = connection.visitor
          dialect = Terminals::DIALECTS.find(connection, visitor) or return
          plan, aliases = dialect[@shape]
          return record(dialect, connection) unless aliases == Records::Traits.of(@model).attribute_aliases
          return unless plan

          add_count("LIMIT", @values[:limit])
          add_count("OFFSET", @values[:offset])
          parts = plan.to_sql_and_binds(@leaves, visitor, connection)
          TALLY.from_relation += 1 if parts
          parts
        rescue ::RangeError
          nil
        end

        # This run goes on with the tree that Rails built.
        #: (Dialect, untyped) -> nil
        def record(dialect, connection)
          aliases = @model.attribute_aliases.dup.freeze
          tree = arel.ast
          leaves = @leaves + [tree.limit&.expr, tree.offset&.expr].compact
          plan = dialect.plan_for(connection, tree, leaves) if columns_are_plain?(aliases)
          dialect[@shape] = [plan, aliases]
          nil
        end

        # The walker takes any string but a bare word for SQL, and Rails might find it among the columns.
        #: (Hash[String, String]) -> bool
        def columns_are_plain?(aliases)
          @values.values_at(:select, :group).all?(&:blank?) || (@model.columns_hash.keys + aliases.keys).all?(IDENTIFIER)
        end

        #: (String, Integer?) -> void
        def add_count(name, count)
          @leaves << ::ActiveModel::Attribute.with_cast_value(name, count, ::ActiveRecord::Type.default_value) if count
        end
      end
    end
  end
end
