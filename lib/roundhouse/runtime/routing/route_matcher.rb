# frozen_string_literal: true

require_relative "route_candidate"

module Roundhouse
  module Runtime
    # One route set, compiled for finding the few routes that a path may belong to.
    class RouteMatcher
      # @rbs @simulator: untyped
      # @rbs @custom: Array[untyped]
      # @rbs @table: Native::RouteTable
      # @rbs @lists: Native::Memo
      # @rbs @candidates: Hash[untyped, RouteCandidate]

      # Of the distinct lists of candidates. There are about as many as there are routes.
      LIMIT = 65_536

      #: (untyped) -> void
      def initialize(routes)
        @simulator = routes.simulator
        @custom = routes.custom_routes.dup
        @table = Native::RouteTable.new(states(@simulator.tt), @custom.map { |route| prefix(route.path.spec).first })
        @lists = Native::Memo.new(LIMIT)
        @candidates = {}.compare_by_identity
      end

      # Rails drops its simulator when a route is added, but not when all are cleared.
      #: (untyped) -> bool
      def current?(routes) = routes.simulator.equal?(@simulator) && routes.custom_routes.size == @custom.size

      # In the order in which they were drawn. Nil for a path that is not ASCII.
      #: (untyped) -> Array[RouteCandidate]?
      def candidates(path)
        custom = @table.prefixed(path) or return
        states = @table.accepting(path)
        return list(@simulator.memos(path) { [] }, custom) unless states

        @lists[states, custom] || (@lists[states, custom] = list(states.flat_map { |state| @simulator.tt.memo(state) }, custom))
      end

      private

      #: (Array[untyped], Array[Integer]) -> Array[RouteCandidate]
      def list(matching, custom)
        all = matching.map { |route| @candidates[route] ||= RouteCandidate.new(route, matched: true) }
        @custom.values_at(*custom).each { |route| all << (@candidates[route] ||= RouteCandidate.new(route, matched: false)) }
        all.sort_by! { |candidate| candidate.route.precedence }.freeze
      end

      #: (untyped) -> Array[Native::RouteTable::state]
      def states(table)
        literals, parameters, regexps = %i[@string_states @stdparam_states @regexp_states].map { |name| table.instance_variable_get(name) }
        Array.new([0, *literals.keys, *parameters.keys, *regexps.keys, *table.accepting_states].max + 1) do |state|
          parameter = parameters[state]
          # Before 8.1, the one pattern of a plain parameter is kept beside the state that it leads to.
          parameter = parameter.values.first if Hash === parameter
          [literals.fetch(state, {}).compact.to_a, parameter, !!table.accepting?(state), regexps.key?(state)]
        end
      end

      # The text that every match starts with, and whether that is the whole of the node.
      #: (untyped) -> [String, bool]
      def prefix(node)
        case node.type
        when :LITERAL, :SLASH, :DOT then node.left.ascii_only? ? [node.left, true] : ["", false]
        when :CAT
          left, whole = prefix(node.left)
          right, whole = whole ? prefix(node.right) : ["", false]
          [left + right, whole]
        else ["", false]
        end
      end
    end
  end
end
