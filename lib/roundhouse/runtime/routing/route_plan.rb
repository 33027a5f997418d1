# frozen_string_literal: true

module Roundhouse
  module Runtime
    # One route, specialised for making paths. Its text comes from the route's own format.
    class RoutePlan
      class << self
        # Kept on the route, so that it goes when the routes are drawn again. Nil for a route that only Rails can expand.
        #: (untyped) -> RoutePlan?
        def for(route)
          plan = route.instance_variable_get(:@roundhouse_plan)
          plan = route.instance_variable_set(:@roundhouse_plan, build(route) || false) if plan.nil?
          plan || nil
        end

        private

        #: (untyped) -> RoutePlan?
        def build(route)
          parts = route.parts
          return unless Native.class_of(route).equal?(::ActionDispatch::Journey::Route) && parts.uniq == parts && !parts.include?(:controller)

          # Required segments first, as positional arguments give them.
          slots = (route.required_parts | parts).each_with_index.to_h
          catch(:unplannable) { new(route, slots, Native::RouteFormat.new(pieces(route.instance_variable_get(:@path_formatter), slots))) }
        end

        #: (untyped, Hash[Symbol, Integer]) -> Array[untyped]
        def pieces(format, slots)
          journey = ::ActionDispatch::Journey::Format
          format.instance_variable_get(:@parts).map do |part|
            case part
            when journey then [pieces(part, slots)]
            when journey::Parameter then [slots[part.name] || throw(:unplannable), part.escaper.equal?(journey::ESCAPE_PATH)]
            else (String === part && part.ascii_only?) ? part : throw(:unplannable)
            end
          end
        end
      end

      attr_reader :format #: Native::RouteFormat

      #: (untyped, Hash[Symbol, Integer], Native::RouteFormat) -> void
      def initialize(route, slots, format)
        @slots = slots
        @format = format
        @parts = route.parts
        @required = route.required_parts
        @defaults = route.defaults
        @scope = route.scope_options
        @tests = route.path.requirements_for_missing_keys_check
        @positional = !@defaults.keys.intersect?(::ActionDispatch::Routing::RouteSet::RESERVED_OPTIONS + %i[user path])
      end

      # False where the route's defaults shape the URL, as `subdomain:` does.
      #: () -> bool
      def positional? = @positional

      # The segments' values, in the format's order. `:unmatched` if this route cannot take them, and nil if only Rails can say.
      #: (Hash[untyped, untyped], Hash[untyped, untyped]) -> (Array[untyped] | Symbol | nil)
      def values(options, recall)
        values = parameterize(options, recall)
        return unless values.all? { |value| value.nil? || (value.instance_of?(String) && value.valid_encoding? && !value.blank?) }

        @required.each_with_index do |part, slot|
          test = @tests[part]
          return :unmatched unless test ? test.match?(values[slot]) : values[slot]
        end
        drop_defaults(values)
      end

      # Leaves in `options` what goes in the query string.
      #: (Hash[untyped, untyped]) -> void
      def consume(options)
        options.delete_if { |key, _| @slots.key?(key) || @defaults.key?(key) }
      end

      private

      # Recalled keys come first, because that is the order in which Rails calls `to_param`.
      #: (Hash[untyped, untyped], Hash[untyped, untyped]) -> Array[untyped]
      def parameterize(options, recall)
        values = Array.new(@parts.size)
        last = @parts.rindex { |part| (options.key?(part) || @scope.key?(part)) && !(options[part].nil? && recall[part].nil?) } || -1
        recall.each { |key, value| (slot = slot_of(key, last)) && values[slot] = options.fetch(key, value).to_param }
        options.each { |key, value| (slot = slot_of(key, last)) && !recall.key?(key) && values[slot] = value.to_param }
        values
      end

      # Optional segments after the last one that was asked for are not recalled.
      #: (untyped, Integer) -> Integer?
      def slot_of(key, last)
        slot = @slots[key]
        slot if slot && (slot < @required.size || @parts.index(key) <= last)
      end

      # Optional segments at the end are left out while they equal their defaults.
      #: (Array[untyped]) -> Array[untyped]
      def drop_defaults(values)
        @parts.reverse_each do |part|
          slot, default = @slots.fetch(part), @defaults[part]
          break if default.nil? && values[slot]
          next if values[slot].to_s != default.to_s
          break if slot < @required.size

          values[slot] = nil
        end
        values
      end
    end
  end
end
