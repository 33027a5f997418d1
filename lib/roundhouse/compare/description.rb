# frozen_string_literal: true

module Roundhouse
  module Compare
    # Text for a value that is the same in any process. `inspect` will not do: it shows addresses,
    # hides filtered attributes, and runs a query when called on a relation.
    module Description
      MAX_NESTING = 16

      # `depth` is how many levels of unknown objects to open; below it only their class is named.
      #: (untyped, ?depth: Integer) -> String
      def self.of(value, depth: 0)
        describe(value, depth, [])
      end

      #: (untyped, Integer, Array[untyped]) -> String
      def self.describe(value, depth, parents)
        return "..." if parents.size > MAX_NESTING || parents.any? { |parent| parent.equal?(value) }

        inside = [*parents, value]
        case value
        when nil, true, false, Numeric, Symbol, Regexp then value.inspect
        when String then value.instance_of?(String) ? value.inspect : "#{class_of(value)}(#{value.inspect})"
        when Module then value.name || "(anonymous)"
        when Array then "[#{value.map { |item| describe(item, depth, inside) }.join(", ")}]"
        when Hash then "{#{value.map { |pair| pair.map { |item| describe(item, depth, inside) }.join(" => ") }.join(", ")}}"
        when Time, ::Date, Range then value.inspect
        else "#<#{class_of(value)}#{contents(value, depth, inside)}>"
        end
      end

      #: (untyped, Integer, Array[untyped]) -> String
      def self.contents(value, depth, parents)
        return "" unless depth.positive? && Kernel === value

        " #{describe(fields(value), depth - 1, parents)}"
      end

      #: (untyped) -> untyped
      def self.fields(value)
        case value
        when Struct, Data then value.to_h
        when Set then value.to_a
        else
          return value.attributes_before_type_cast if value.respond_to?(:attributes_before_type_cast)

          value.instance_variables.sort.to_h { |name| [name, value.instance_variable_get(name)] }
        end
      end

      #: (untyped) -> String
      def self.class_of(value)
        Kernel.instance_method(:class).bind_call(value).name || "(anonymous)"
      end

      private_class_method :describe, :contents, :fields, :class_of
    end
  end
end
