# frozen_string_literal: true

require_relative "collector"

module Roundhouse
  module Runtime
    module Queries
      # The fixed text of one shape of query, with a hole for each leaf. It holds no value of any query.
      class Plan
        # @rbs @texts: Array[String]
        # @rbs @holes: Array[Symbol]
        # @rbs @preparable: bool
        # @rbs @retryable: bool
        # @rbs @prepared_sql: String?
        # @rbs @placeholder: ^(Integer) -> String

        # There is one more text than there are holes.
        #: (Array[String], Array[Symbol], preparable: bool, retryable: bool, placeholder: Proc) -> void
        def initialize(texts, holes, preparable:, retryable:, placeholder:)
          @texts = texts
          @holes = holes
          @preparable = preparable
          @retryable = retryable
          @placeholder = placeholder
          @prepared_sql = (join_placeholders if holes.all?(:bind))
        end

        # What the adapter's method of this name returns for the tree. Nil where it would have second thoughts about preparing.
        #: (Array[untyped], untyped, untyped) -> Array[untyped]?
        def to_sql_and_binds(leaves, visitor, connection)
          connection.prepared_statements ? prepared(leaves, visitor, connection) : unprepared(leaves, visitor, connection)
        end

        # Tells the collector what Rails' visitor would have told it.
        #: (untyped, Array[untyped], untyped, untyped) -> untyped
        def write(collector, leaves, visitor, connection)
          collector.preparable = false unless @preparable
          collector.retryable = false unless @retryable
          index = 0
          while (hole = @holes[index])
            collector << @texts[index]
            leaf = leaves[index]
            case hole
            when :bind then collector.add_bind(leaf, &@placeholder)
            when :list then write_list(collector, leaf, connection)
            when :text then collector << leaf
            else visitor.accept(leaf, collector)
            end
            index += 1
          end
          collector << @texts[index]
        end

        private

        #: (Array[untyped], untyped, untyped) -> Array[untyped]?
        def prepared(leaves, visitor, connection)
          # Mysql2 stops preparing inside `select_all` while it explains.
          return if connection.adapter_name == "Mysql2" && ::ActiveRecord::ExplainRegistry.collect?

          parts = if (sql = @prepared_sql)
            [sql, leaves, @preparable, @retryable]
          else
            collector = write(Collector.new, leaves, visitor, connection)
            [collector.sql.freeze, collector.binds, collector.preparable, collector.retryable]
          end
          parts if parts[1].size <= connection.__send__(:bind_params_length)
        end

        #: (Array[untyped], untyped, untyped) -> Array[untyped]
        def unprepared(leaves, visitor, connection)
          collector = ::Arel::Collectors::SubstituteBinds.new(connection, ::Arel::Collectors::SQLString.new)
          collector.retryable = true
          [write(collector, leaves, visitor, connection).value.freeze, [], nil, collector.retryable]
        end

        #: (untyped, untyped, untyped) -> void
        def write_list(collector, list, connection)
          values = list.casted_values
          values.empty? ? collector << connection.quote(nil) : collector.add_binds(values, list.proc_for_binds, &@placeholder)
        end

        #: () -> String
        def join_placeholders
          @texts.drop(1).each_with_index.with_object(@texts.first.dup) { |(text, index), sql| sql << @placeholder.call(index + 1) << text }.freeze
        end
      end
    end
  end
end
