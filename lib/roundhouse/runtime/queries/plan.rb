# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Queries
      # The fixed text of one shape of query, with a hole for each leaf. It holds no value of any query.
      class Plan
        # @rbs @texts: Array[String]
        # @rbs @holes: Array[Symbol]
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

        # The whole statement, where every leaf is a bind.
        attr_reader :prepared_sql #: String?
        attr_reader :preparable #: bool
        attr_reader :retryable #: bool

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
