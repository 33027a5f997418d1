# frozen_string_literal: true

module Roundhouse
  module Runtime
    # One route, specialised for making paths. Its text comes from the route's own format.
    class RoutePlan
      # @rbs @route: untyped
      # @rbs @slots: Hash[Symbol, Integer]
      # @rbs @names: Array[Symbol]
      # @rbs @last_first: Array[Integer]
      # @rbs @required: Integer
      # @rbs @scope: Hash[Symbol, untyped]
      # @rbs @tests: Hash[Symbol, Regexp?]
      # @rbs @drops_blanks: bool
      # @rbs @shapes_url: bool

      # Kept on the route, so that it goes when the routes are drawn again. Nil for a route that only Rails can expand.
      #: (untyped) -> RoutePlan?
      def self.for(route)
        return unless Native.class_of(route).equal?(::ActionDispatch::Journey::Route)

        plan = route.instance_variable_get(:@roundhouse_plan)
        plan = route.instance_variable_set(:@roundhouse_plan, build(route) || false) if plan.nil? && !route.frozen?
        plan || nil
      end

      # Rails 8.1.4 began to leave out an optional segment that is blank. Such fixes get backported, so Rails is asked.
      #: () -> bool
      def self.drops_blanks?
        return @drops_blanks if defined?(@drops_blanks)

        routes = ::ActionDispatch::Routing::RouteSet.new
        ::ActionDispatch::Routing::Mapper.new(routes).get("/(:part)", to: proc {}, as: :sample)
        @drops_blanks = routes.formatter.generate(:sample, {part: " "}, {}).path(nil) == "/"
      end

      #: (untyped) -> RoutePlan?
      def self.build(route)
        parts = route.parts
        return if parts.uniq != parts || parts.intersect?([:controller, :user, *::ActionDispatch::Routing::RouteSet::RESERVED_OPTIONS])

        # Required segments first, as positional arguments give them.
        slots = (route.required_parts | parts).each_with_index.to_h
        catch(:unplannable) { new(route, slots, Native::RouteFormat.new(pieces(route.instance_variable_get(:@path_formatter), slots))) }
      end

      #: (untyped, Hash[Symbol, Integer]) -> Array[Native::RouteFormat::part]
      def self.pieces(format, slots)
        journey = ::ActionDispatch::Journey::Format
        format.instance_variable_get(:@parts).map do |part|
          case part
          when journey then [pieces(part, slots)]
          when journey::Parameter then [slots[part.name] || throw(:unplannable), part.escaper.equal?(journey::ESCAPE_PATH)]
          else (String === part && part.ascii_only?) ? part : throw(:unplannable)
          end
        end
      end

      private_class_method :build, :pieces

      attr_reader :format #: Native::RouteFormat
      attr_reader :defaults #: Hash[Symbol, untyped]
      # This plan as the only candidate.
      attr_reader :alone #: Array[RoutePlan]

      #: (untyped, Hash[Symbol, Integer], Native::RouteFormat) -> void
      def initialize(route, slots, format)
        @route = route
        @slots = slots
        @format = format
        @names = slots.keys.freeze
        @last_first = route.parts.reverse.map(&slots)
        @required = route.required_parts.size
        @defaults = route.defaults
        @scope = route.scope_options
        @tests = route.path.requirements_for_missing_keys_check
        @drops_blanks = RoutePlan.drops_blanks?
        @shapes_url = @defaults.keys.intersect?([:user, *::ActionDispatch::Routing::RouteSet::RESERVED_OPTIONS])
        @alone = [self].freeze
      end

      # True where the route's defaults reach beyond its path, as `subdomain:` does.
      #: () -> bool
      def shapes_url? = @shapes_url

      # A route may gain a singleton class after the index has taken its plan.
      #: () -> bool
      def unextended? = Native.class_of(@route).equal?(::ActionDispatch::Journey::Route)

      #: () -> bool
      def dispatcher? = @route.dispatcher?

      #: (Symbol) -> Integer
      def slot_of(name) = @slots.fetch(name)

      # Whether the options leave no segment to be recalled, and each of the `given` names is a required one.
      #: (Hash[untyped, untyped], Array[Symbol]) -> bool
      def settled_by?(options, given)
        given.all? { |name| @names.first(@required).include?(name) } &&
          @names.all? { |name| options.key?(name) || (name == :format && @route.parts.last == name && slot_of(name) >= @required && !@scope.key?(name)) }
      end

      # Each segment's `to_param`. Optional segments after the last one that was asked for are not recalled.
      #: (Hash[untyped, untyped], Hash[untyped, untyped]) -> Array[untyped]
      def values(options, recall)
        # @type var last: Integer
        return @names if @names.empty?

        values = Array.new(@names.size)
        wanted = false
        count = 0
        index = -1
        while (slot = @last_first[index += 1])
          name = @names[slot]
          wanted ||= (options.key?(name) || @scope.key?(name)) && !(options[name].nil? && recall[name].nil?)
          next unless wanted || slot < @required

          count += 1
          values[last = slot] = options.key?(name) ? options[name] : recall.fetch(name, nil)
        end
        values[last] = values[last].to_param if count == 1
        parameterize_in_order(values, options, recall) if count > 1
        values
      end

      # Nil if the route can take these values.
      #: (Array[untyped]) -> Array[Symbol]?
      def missing_keys(values)
        missing = nil #: Array[Symbol]?
        slot = -1
        while (slot += 1) < @required
          test = @tests[@names[slot]]
          (missing ||= []) << @names[slot] unless test ? test.match?(values[slot]) : values[slot]
        end
        missing
      end

      # Takes out of `options` what has become a segment.
      #: (Hash[untyped, untyped], Array[untyped]) -> void
      def consume(options, values)
        slot = -1
        while (name = @names[slot += 1])
          options.delete(name) unless nil.equal?(values[slot])
        end
      end

      # Optional segments at the end are left out while they equal their defaults.
      #: (Array[untyped]) -> void
      def trim(values)
        drop_blanks(values) if @drops_blanks
        index = -1
        while (slot = @last_first[index += 1])
          value, default = values[slot], @defaults[@names[slot]]
          break if default.nil? && value.present?
          next if value.to_s != default.to_s
          break if slot < @required

          values[slot] = nil
        end
      end

      # For values that `format` refuses.
      #: (Array[untyped]) -> String
      def path(values) = @route.format(@names.zip(values).to_h)

      private

      # Rails calls `to_param` on the keys that could be recalled first.
      #: (Array[untyped], Hash[untyped, untyped], Hash[untyped, untyped]) -> void
      def parameterize_in_order(values, options, recall)
        recall.each_key { |key| (slot = @slots[key]) && values[slot] = values[slot].to_param }
        options.each_key { |key| (slot = @slots[key]) && !recall.key?(key) && values[slot] = values[slot].to_param }
      end

      # Required values are asked too, since that is where Rails raises for invalid bytes.
      #: (Array[untyped]) -> void
      def drop_blanks(values)
        slot = -1
        while (slot += 1) < values.size
          value = values[slot]
          values[slot] = nil if !nil.equal?(value) && value.to_s.blank? && slot >= @required
        end
      end
    end
  end
end
