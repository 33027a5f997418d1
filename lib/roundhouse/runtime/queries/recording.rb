# frozen_string_literal: true

require_relative "plan"

module Roundhouse
  module Runtime
    module Queries
      # Makes a plan by letting Rails' visitor write one query. It is that visitor's collector, and leaves a hole at each leaf.
      class Recording
        # @rbs @leaves: Array[untyped]
        # @rbs @nodes: Set[untyped]
        # @rbs @strings: Set[String]
        # @rbs @reached: Array[untyped]
        # @rbs @texts: Array[String]
        # @rbs @holes: Array[Symbol]
        # @rbs @complete: bool

        # For a subclass of the adapter's visitor.
        module Visitor
          # Has the visitor write the text around a list, and none of its values.
          List = Struct.new(:left, :type, :casted_values, :proc_for_binds)

          private

          #: (untyped, untyped) -> untyped
          def visit(node, recording)
            return super unless recording.reach(node)

            case node
            when ::ActiveModel::Attribute then recording.hole(:bind)
            when ::Arel::Nodes::HomogeneousIn then visit_Arel_Nodes_HomogeneousIn(List.new(node.left, node.type, [nil]), recording)
            when ::Arel::Nodes::SqlLiteral then super(node.class.new("", retryable: node.retryable), recording).hole(:text)
            else recording.hole(:node)
            end
          end
        end

        attr_accessor :preparable #: bool
        attr_reader :retryable #: bool

        # Nil unless the visitor met exactly these leaves, in this order.
        #: (untyped, untyped, Array[untyped]) -> Plan?
        def self.plan(visitor, tree, leaves)
          recording = new(leaves)
          visitor.accept(tree, recording)
          recording.to_plan(visitor.__send__(:bind_block))
        end

        #: (Array[untyped]) -> void
        def initialize(leaves)
          @leaves = leaves
          @nodes = leaves.each_with_object(Set.new.compare_by_identity) { |leaf, nodes| nodes << leaf }
          # `build_arel` copies a string into a literal.
          @strings = leaves.grep(String).to_set(&:to_s)
          @reached = []
          @texts = [+""]
          @holes = []
          @preparable = @retryable = @complete = true
        end

        # A plan sets the flag before it fills its holes. That is wrong where the last node to set it wins.
        #: (bool) -> void
        def retryable=(retryable)
          @complete = false if RailsVersion.literals_overwrite_retry? && @holes.include?(:node)
          @retryable = retryable
        end

        #: (untyped) -> boolish
        def reach(node)
          @reached << node if @nodes.include?(node) || (String === node && @strings.include?(node.to_s))
        end

        #: (String) -> self
        def <<(text)
          @texts.last << text
          self
        end

        #: (Symbol) -> self
        def hole(kind)
          @holes << kind
          @texts << +""
          self
        end

        # A bind that is no leaf cannot be found again in the next query.
        #: (untyped) -> self
        def add_bind(_bind)
          @complete = false
          self
        end

        #: (Array[untyped], ?Proc?) -> self
        def add_binds(_binds, _wrap = nil) = hole(:list)

        #: (Proc) -> Plan?
        def to_plan(placeholder)
          return unless @complete && @holes.size == @leaves.size && @reached.size == @leaves.size
          return unless @leaves.zip(@reached).all? { |leaf, node| leaf.equal?(node) || (String === leaf && leaf == node) }

          Plan.new(@texts.each(&:freeze), @holes, preparable:, retryable:, placeholder:)
        end
      end
    end
  end
end
