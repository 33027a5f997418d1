# frozen_string_literal: true

require_relative "generation"

module Roundhouse
  module Runtime
    # A named route's URL for one set of options, with holes for its positional arguments. The options are merged, sorted into
    # segments and written as a query once. Like `Generation`, it never starts over.
    class UrlPattern
      # @rbs @plan: RoutePlan
      # @rbs @options: Hash[Symbol, untyped]
      # @rbs @holes: Array[Symbol]
      # @rbs @values: Array[untyped]
      # @rbs @trimmed: Array[untyped]
      # @rbs @slot: Integer
      # @rbs @suffix: String
      # @rbs @script_name: untyped
      # @rbs @outer_name: untyped
      # @rbs @asks_mount: bool
      # @rbs @shares_options: bool
      # @rbs @origin: Origin?

      # `options` are all merged, with a sample under each name in `holes`. Nil where more than the samples would differ between calls.
      #: (RoutePlan, Hash[Symbol, untyped], Array[Symbol], mounted: bool) -> UrlPattern?
      def self.record(plan, options, holes, mounted:)
        return if options[:trailing_slash] || options[:user] || options.key?(:path_params)
        return unless Generation.settled?(options) && !holes.include?(:action) && plan.settled_by?(options, holes)

        values = plan.values(options, Generation::NOTHING)
        return if values.any? { |value| value&.blank? }

        path = plan.format.expand("", values.dup.tap { |shown| plan.trim(shown) }) or return
        routes = ::ActionDispatch::Routing::RouteSet
        suffix = Generation.write(plan, values.dup, "", options.dup, routes::PATH, routes::RESERVED_OPTIONS).delete_prefix(path)
        new(plan, options, holes, values, suffix, mounted) if suffix.ascii_only?
      end

      #: (RoutePlan, Hash[Symbol, untyped], Array[Symbol], Array[untyped], String, bool) -> void
      def initialize(plan, options, holes, values, suffix, mounted)
        @plan, @holes, @values, @suffix = plan, holes, values, suffix
        @trimmed = values.dup.tap { |shown| plan.trim(shown) }
        @slot = holes.empty? ? 0 : plan.slot_of(holes.fetch(0))
        @script_name, @outer_name = options.delete(:script_name), options.delete(:original_script_name)
        @shares_options = @asks_mount = mounted && @script_name.blank?
        @origin = nil
        @options = options.freeze
      end

      #: (untyped, Array[untyped], Hash[untyped, untyped], untyped, untyped, Symbol) -> untyped
      def url(routes, arguments, recall, name, strategy, helper)
        options = filled(arguments) if @shares_options || arguments.size > 1
        script_name = @asks_mount ? routes.find_script_name(options || {}) : @script_name || routes.relative_url_root || ""
        script_name = @outer_name + script_name if @outer_name
        # A mount reads only its own segments, and takes them out of the options.
        intact = options.nil? || options.size == @options.size
        @shares_options = false if intact

        values = options ? @plan.values(options, recall) : (parameterized(arguments[0]) unless arguments.empty?)
        (write(values, script_name, strategy) if intact) ||
          Generation.resume(routes, @plan, values || [*@values], script_name, options || filled(arguments), recall, name, strategy, helper)
      end

      private

      # There are no values for a route that takes no argument.
      #: (Array[untyped]?, untyped, untyped) -> String?
      def write(values, script_name, strategy)
        return if @plan.missing_keys(values || @values)

        @plan.trim(values) if values
        path = @plan.format.expand(script_name, values || @trimmed) or return
        path << @suffix unless @suffix.empty?
        return path if strategy.equal?(::ActionDispatch::Routing::RouteSet::PATH)

        origin = @origin
        return origin.text + path if origin&.current? && path.ascii_only?

        Origin.complete(path, @options, strategy).tap { @origin = Origin.of(@options) } if Origin.handles?(@options, strategy)
      end

      #: (Array[untyped]) -> Hash[Symbol, untyped]
      def filled(arguments)
        options = {**@options}
        index = -1
        options[@holes[index]] = arguments[index] while (index += 1) < arguments.size
        options
      end

      #: (untyped) -> Array[untyped]
      def parameterized(argument)
        values = [*@values]
        values[@slot] = argument.to_param
        values
      end
    end
  end
end
