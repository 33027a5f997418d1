# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "generation"

module Roundhouse
  module Runtime
    # The path of a route such as `resources` draws, from its required arguments and at most a format and an anchor,
    # for a request that adds nothing to it. No options are merged. Like `Generation`, it never starts over.
    # A whole URL is quicker from a pattern, which holds its origin.
    class PlainRoute
      # @rbs @route: untyped
      # @rbs @plan: RoutePlan
      # @rbs @names: Array[Symbol]
      # @rbs @takes_format: bool

      FORMAT = /\A\w+\z/ #: Regexp

      # `own` are the helper's options, and `segments` the names that it gives to its arguments.
      #: (untyped, Hash[Symbol, untyped], Array[Symbol]) -> PlainRoute?
      def self.for(route, own, segments)
        plan = RoutePlan.for(route) or return
        names = route.required_parts
        return unless own.equal?(plan.defaults) && Native.same_keys?(own, %i[controller action]) && Generation.settled?(own)
        return if names.intersect?(%i[format action _recall path_params]) || route.scope_options.key?(:format)

        new(route, plan, names) if segments == route.parts && [names, [*names, :format]].include?(segments)
      end

      #: (untyped, RoutePlan, Array[Symbol]) -> void
      def initialize(route, plan, names)
        @route, @plan, @names = route, plan, names
        @takes_format = route.parts.include?(:format)
      end

      # Whether `path` can take this call.
      #: (untyped, Symbol, Array[untyped], untyped, Hash[Symbol, untyped]) -> boolish
      def takes?(routes, name, arguments, given, inherited)
        arguments.size == @names.size && Urls::APP_ROUTES.covers?(routes) && (given.nil? || plain?(given)) && routes.named_routes[name].equal?(@route) &&
          @plan.unextended? && routes.default_url_options.empty? && Generation.plannable?(routes, inherited, inherited[:_recall])
      end

      #: (untyped, untyped, Array[untyped], untyped, Hash[Symbol, untyped], untyped, Symbol) -> untyped
      def path(routes, name, arguments, given, inherited, strategy, helper)
        recall = inherited[:_recall]
        values = (arguments.size == 1) ? [arguments[0].to_param] : parameterized(arguments, recall)
        format = given && given[:format]
        values << ((Symbol === format) ? format.name : format) if format
        path = @plan.format.expand("", values) unless @plan.missing_keys(values)
        return Generation.resume(routes, @plan, values, "", merged(arguments, given, inherited), recall, name, strategy, helper) unless path

        anchor = given && given[:anchor]
        ::ActionDispatch::Http::URL.__send__(:add_anchor, path, anchor) if anchor
        path
      end

      private

      # `url_for` gives `only_path:` to the helper that it chooses for an array.
      #: (untyped) -> bool
      def plain?(given)
        return false unless Native.class_of(given).equal?(Hash) && given.default.nil? && !given.default_proc

        format = given[:format]
        known = given[:anchor] ? 1 : 0
        known += 1 if @takes_format && (Symbol === format || Strings.ascii?(format)) && FORMAT.match?(format)
        known += 1 if given.key?(:only_path)
        known == given.size
      end

      # Rails calls `to_param` on the segments that could be recalled first.
      #: (Array[untyped], Hash[untyped, untyped]) -> Array[untyped]
      def parameterized(arguments, recall)
        values = arguments.dup
        ((recall.keys & @names) | @names).each { |name| values[@plan.slot_of(name)] = arguments[@plan.slot_of(name)].to_param } unless values.empty?
        values
      end

      #: (Array[untyped], untyped, Hash[Symbol, untyped]) -> Hash[Symbol, untyped]
      def merged(arguments, given, inherited) = inherited.except(:_recall).merge!(@plan.defaults, @names.zip(arguments).to_h, given || {})
    end
  end
end
