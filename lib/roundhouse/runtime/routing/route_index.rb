# frozen_string_literal: true

require_relative "route_plan"

module Roundhouse
  module Runtime
    # For `url_for` with no route name: the routes that Rails would try, in its order.
    #
    # That order depends only on which segment names are given, and on the values of the keys that
    # routes require, such as :controller and :action. Rails' own search runs once for each combination.
    class RouteIndex
      # @rbs @formatter: untyped
      # @rbs @bits: Hash[Symbol, Integer]
      # @rbs @numbers: Hash[Symbol, Hash[untyped, Integer]]
      # @rbs @candidates: Hash[Integer, Array[RoutePlan]?]

      LIMIT = 4096

      # Rails drops its own table when routes are drawn again, and the index goes with it.
      #: (untyped) -> RouteIndex
      def self.for(routes)
        formatter = routes.formatter
        table = formatter.__send__(:cache)
        table.instance_variable_get(:@roundhouse_index) || table.instance_variable_set(:@roundhouse_index, new(formatter, routes.routes.to_a))
      end

      #: (untyped, Array[untyped]) -> void
      def initialize(formatter, routes)
        @formatter = formatter
        @bits = routes.flat_map(&:parts).uniq.each_with_index.to_h { |name, index| [name, 1 << index] }
        required = routes.flat_map { |route| route.required_defaults.to_a }.uniq.group_by(&:first)
        @numbers = required.transform_values { |pairs| pairs.each_with_index.to_h { |(_, value), index| [value, index + 1] } }
        @candidates = {}
      end

      # Nil if only Rails can expand one of them, or if too many combinations have been seen.
      #: (Hash[untyped, untyped]) -> Array[RoutePlan]?
      def candidates(constraints)
        key = key_for(constraints)
        return unless key

        @candidates.fetch(key) { @candidates[key] = search(constraints) if @candidates.size < LIMIT }
      end

      private

      # One number: a digit for each required key, then a bit for each segment name.
      #: (Hash[untyped, untyped]) -> Integer?
      def key_for(constraints)
        key = 0
        @numbers.each { |name, numbers| key = key * (numbers.size + 1) + ((numbers[constraints[name]] if constraints.key?(name)) || 0) }
        key <<= @bits.size
        constraints.each do |name, value|
          return nil unless Symbol === name

          key |= @bits.fetch(name, 0) if value
        end
        key
      end

      #: (Hash[untyped, untyped]) -> Array[RoutePlan]?
      def search(constraints)
        plans = []
        @formatter.__send__(:match_route, nil, constraints) { |route| plans << RoutePlan.for(route) }
        plans if plans.all?
      end
    end
  end
end
