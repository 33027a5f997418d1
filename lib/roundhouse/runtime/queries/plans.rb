# frozen_string_literal: true

require_relative "dialect"
require_relative "leaves"
require_relative "tally"

module Roundhouse
  module Runtime
    module Queries
      # Writes the SQL of any SELECT's Arel tree from a plan. Rails' visitor runs once for each shape.
      module Plans
        module ToSql
          #: (untyped, ?untyped) -> untyped
          def compile(node, collector = ::Arel::Collectors::SQLString.new)
            (Plans.write(self, @connection, node, collector) if ::Arel::Nodes::SelectStatement === node && PATH.active?) ||
              _roundhouse_stock_compile(node, collector)
          end
        end

        PATH = Linker::FastPath.new(:query_plans) #: Linker::FastPath
        PATH.replaces "Arel::Visitors::ToSql", with: ToSql
        PATH.on_change { Layouts.register }
        DIALECTS = Dialects.new(PATH)

        # The collector's value. Nil, with the collector untouched, where only the visitor can write the tree.
        #: (untyped, untyped, untyped, untyped) -> untyped
        def self.write(visitor, connection, tree, collector)
          leaves = []
          dialect = DIALECTS.find(connection, visitor) if adapters_own?(collector)
          shape = Native.tree_shape(tree, leaves) if dialect
          return visited unless shape && Leaves.settle(leaves)

          known = dialect[shape]
          plan = known.nil? ? (dialect[shape] = dialect.plan_for(connection, tree, leaves)) : known
          return visited if !plan || (PATH.verifying? && !confirmed?(plan, leaves, visitor, connection, tree))

          known ? TALLY.from_tree += 1 : TALLY.recorded += 1
          plan.write(collector, leaves, visitor, connection).value
        end

        #: () -> nil
        def self.visited
          TALLY.visited += 1
          nil
        end

        # Another collector might care how the text is cut into pieces.
        #: (untyped) -> boolish
        def self.adapters_own?(collector)
          (collector.instance_of?(::Arel::Collectors::Composite) || collector.instance_of?(::Arel::Collectors::SubstituteBinds)) && collector.retryable
        end

        #: (Plan, Array[untyped], untyped, untyped, untyped) -> bool
        def self.confirmed?(plan, leaves, visitor, connection, tree)
          written = collected { |collector| plan.write(collector, leaves, visitor, connection) }
          PATH.verified(written) { collected { |collector| visitor.accept(tree, collector) } }.equal?(written)
        end

        #: () { (untyped) -> void } -> Array[untyped]
        def self.collected
          collector = ::Arel::Collectors::Composite.new(::Arel::Collectors::SQLString.new, ::Arel::Collectors::Bind.new)
          collector.preparable = collector.retryable = true
          yield collector
          [*collector.value, collector.preparable, collector.retryable]
        end

        private_class_method :visited, :adapters_own?, :confirmed?, :collected
      end
    end
  end
end
