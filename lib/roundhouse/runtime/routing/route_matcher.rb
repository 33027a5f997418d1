# frozen_string_literal: true

require_relative "route_candidate"

module Roundhouse
  module Runtime
    # One route set, compiled for finding the few routes that a path may belong to.
    class RouteMatcher
      # @rbs @simulator: untyped
      # @rbs @custom: Array[untyped]
      # @rbs @table: Native::RouteTable
      # @rbs @lists: Hash[Integer, Hash[String?, Array[RouteCandidate]]]
      # @rbs @candidates: Hash[untyped, RouteCandidate]

      # Of the distinct lists of candidates. There are about as many as there are routes.
      LIMIT = 65_536
      # Of verbs for each. Rails knows some thirty.
      VERBS = 32

      #: (untyped) -> void
      def initialize(routes)
        @simulator = routes.simulator
        @custom = routes.custom_routes.dup
        @table = Native::RouteTable.new(states(@simulator.tt), @custom.map { |route| prefix(route.path.spec).first })
        @lists = {}
        @candidates = {}.compare_by_identity
      end

      # Rails drops its simulator when a route is added, but not when all are cleared.
      #: (untyped) -> bool
      def current?(routes) = routes.simulator.equal?(@simulator) && routes.custom_routes.size == @custom.size

      # In the order in which they were drawn. Nil for a path that is not ASCII.
      #: (untyped, String?) -> Array[RouteCandidate]?
      def candidates(path, verb)
        outcome = @table.outcome(path) or return search(path, verb)
        by_verb = @lists[outcome]
        (by_verb && by_verb[verb]) || keep(outcome, verb, search(path, verb))
      end

      private

      #: (untyped, String?) -> Array[RouteCandidate]?
      def search(path, verb)
        custom = @table.prefixed(path) or return
        matching = @table.accepting(path)&.flat_map { |state| @simulator.tt.memo(state) } || @simulator.memos(path) { [] }
        all = matching.map { |route| @candidates[route] ||= RouteCandidate.new(route, matched: true) }
        @custom.values_at(*custom).each { |route| all << (@candidates[route] ||= RouteCandidate.new(route, matched: false)) }
        all.select { |candidate| candidate.answers?(verb) }.sort_by! { |candidate| candidate.route.precedence }.freeze
      end

      #: (Integer, String?, Array[RouteCandidate]?) -> Array[RouteCandidate]?
      def keep(outcome, verb, candidates)
        by_verb = (@lists[outcome] ||= {}) if @lists.size < LIMIT
        by_verb[verb] = candidates if candidates && by_verb && by_verb.size < VERBS
        candidates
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
