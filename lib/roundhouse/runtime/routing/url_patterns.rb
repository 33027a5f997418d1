# frozen_string_literal: true

require_relative "url_pattern"

module Roundhouse
  module Runtime
    # Finds the pattern for a call of a named route's helper, by the content of each hash of options that Rails would merge.
    module UrlPatterns
      # A host or a locale can come from a request.
      LIMIT = 4096
      # Text under any other key, such as a search or an anchor, is likely to differ at the next call.
      STEADY = %i[host port protocol script_name format controller action].freeze #: Array[Symbol]

      # Nil where the URL must be made from the start. `own` are the helper's options. `inherited` lack their empty script name if `bare`.
      #: (untyped, untyped, untyped, Hash[Symbol, untyped], untyped, Integer, bool) -> UrlPattern?
      def self.for(helper, routes, inherited, own, given, count, bare)
        plan = RoutePlan.for(routes.named_routes[helper._roundhouse_name]) or return
        defaults, patterns = routes.default_url_options, @patterns
        # Nothing tells of the first `extend` of a route set, so this is asked at each call.
        mounted = !Urls::APP_ROUTES.covers?(routes)
        known = patterns[helper.object_id, plan.object_id, mounted, bare, count, defaults, inherited, own, given]
        return known || nil unless known.nil?
        return unless steady?(given, inherited) && [defaults, inherited, own, *([given] if given)].all? { |options| plain?(options) }

        whole = bare ? inherited.merge(script_name: "") : inherited
        pattern = record(helper, plan, mounted, defaults, whole, own, given || Generation::NOTHING, count) if !mounted || only_mounted?(routes)
        patterns[helper.object_id, plan.object_id, mounted, bare, count, defaults, inherited, own, given] = pattern || false
        pattern
      end

      #: () -> void
      def self.forget
        # Nothing is recalled into a pattern's segments.
        @patterns = Native::Memo.ignoring(LIMIT, :_recall)
      end

      #: (untyped, untyped) -> bool
      def self.steady?(given, inherited)
        return given.nil? unless given.instance_of?(Hash) && inherited.instance_of?(Hash)

        given.all? { |key, value| !(String === value || Integer === value) || STEADY.include?(key) || inherited[key].equal?(value) }
      end

      #: (untyped) -> bool
      def self.plain?(options)
        Native.class_of(options).equal?(Hash) && !options.compare_by_identity? &&
          options.all? { |key, value| Symbol === key && (key == :_recall || (Native.plain?(value) && !(::ActiveSupport::SafeBuffer === value))) }
      end

      # Rails places a sample for each argument.
      #: (untyped, RoutePlan, bool, untyped, untyped, untyped, untyped, Integer) -> UrlPattern?
      def self.record(helper, plan, mounted, defaults, inherited, own, given, count)
        return if defaults.key?(:_recall) || own.key?(:_recall)

        samples = Array.new(count) { +"sample" }
        options = defaults.merge(helper.handle_positional_args(inherited, given, samples, inherited.merge(own), helper.instance_variable_get(:@segment_keys)))
        holes = samples.filter_map { |sample| options.find { |_, value| value.equal?(sample) }&.first }
        UrlPattern.record(plan, {}.update(options.except(:_recall).deep_dup), holes, mounted:) if holes.size == count
      end

      # Whether `mount` alone has had a say in how the routes find their script name.
      #: (untyped) -> bool
      def self.only_mounted?(routes)
        file, = ::ActionDispatch::Routing::Mapper::Base.instance_method(:define_generate_prefix).source_location
        finder = outermost = routes.method(:find_script_name)
        finder = finder.super_method while finder.source_location&.first == file
        !finder.equal?(outermost) && finder.owner.equal?(::ActionDispatch::Routing::RouteSet)
      end

      private_class_method :steady?, :plain?, :record, :only_mounted?
      forget
    end
  end
end
