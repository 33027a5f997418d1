# frozen_string_literal: true

require_relative "generation"
require_relative "origin"
require_relative "route_plan"

module Roundhouse
  module Runtime
    # Named route helpers, polymorphic URLs and `url_for`. The seams lie below the helpers' own names,
    # so an app's override of `article_path`, `url_options` or `to_param` is simply called.
    module Urls
      ROUTE_SET = "ActionDispatch::Routing::RouteSet"
      SHORTCUT = "#{ROUTE_SET}::NamedRouteCollection::UrlHelper::OptimizedUrlHelper".freeze
      POLYMORPHIC = "ActionDispatch::Routing::PolymorphicRoutes::HelperMethodBuilder"

      # Rails' own shortcut, for exactly the required arguments and no options.
      module OptimizedUrlHelper
        #: (untyped, Symbol, Array[untyped], untyped, untyped) -> untyped
        def call(context, name, arguments, options, strategy)
          if !options && arguments.size == @arg_size && PATH.active? && context.send(:optimize_routes_generation?)
            url = Urls.positional(context, @route, arguments, strategy)
          end
          PATH.verified(url) { _roundhouse_stock_call(context, name, arguments, options, strategy) } ||
            _roundhouse_stock_call(context, name, arguments, options, strategy)
        end
      end

      module RouteSet
        #: (untyped, ?untyped, ?untyped, ?untyped, ?untyped) -> untyped
        def url_for(options, route_name = nil, strategy = ::ActionDispatch::Routing::RouteSet::UNKNOWN, method_name = nil,
          reserved = ::ActionDispatch::Routing::RouteSet::RESERVED_OPTIONS)
          if reserved.equal?(::ActionDispatch::Routing::RouteSet::RESERVED_OPTIONS) && ANY_ROUTES.covers?(self)
            url = Generation.url(self, options, route_name, strategy)
          end
          PATH.verified(url) { _roundhouse_stock_url_for(options, route_name, strategy, method_name, reserved) } ||
            _roundhouse_stock_url_for(options, route_name, strategy, method_name, reserved)
        end
      end

      module HelperMethodBuilder
        #: (untyped, untyped) -> untyped
        def handle_model_call(context, record)
          return _roundhouse_stock_handle_model_call(context, record) unless BUILDER.covers?(self) && record.respond_to?(:to_model)

          model = record.to_model
          name = model.model_name
          if context._routes.polymorphic_mappings[name.name] || !model.persisted?
            return _roundhouse_stock_handle_model_call(context, record)
          end

          # There is one entry for each model class.
          key = name.singular_route_key
          context.public_send((@roundhouse_helpers ||= {})[key] ||= :"#{@prefix}#{key}_#{@suffix}", model)
        end
      end

      PATH = Linker::FastPath.new(:urls)
      PATH.replaces SHORTCUT, with: OptimizedUrlHelper
      PATH.replaces ROUTE_SET, with: RouteSet
      PATH.replaces POLYMORPHIC, with: HelperMethodBuilder
      PATH.on_change { Origin.forget }

      # A mounted engine's routes are extended, to find their own script name.
      ANY_ROUTES = PATH.guard({ROUTE_SET => %i[generate]}, singletons: true)
      APP_ROUTES = PATH.guard({ROUTE_SET => %i[find_script_name]}, singletons: true)
      BUILDER = PATH.guard({POLYMORPHIC => %i[polymorphic_mapping handle_model get_method_for_string prefix suffix]})

      PATH.assumptions.tap do |assume|
        journey = "ActionDispatch::Journey"
        assume.skips SHORTCUT, :optimized_helper, :parameterize_args, :optimize_routes_generation?
        assume.reads ROUTE_SET, :PATH, :UNKNOWN, :RESERVED_OPTIONS
        assume.skips "#{ROUTE_SET}::Generator", :generate
        assume.skips "#{journey}::Formatter", :generate, :extract_parameterized_parts, :match_route, :non_recursive, :missing_keys, :build_cache
        assume.skips "#{journey}::Formatter::RouteWithParams", :path
        assume.skips "#{journey}::Route", :format, :score
        assume.skips "#{journey}::Format", :initialize, :evaluate
        assume.reads "#{journey}::Format", :ESCAPE_PATH, :ESCAPE_SEGMENT, :Parameter
        assume.skips "#{journey}::Router::Utils.", :escape_segment, :escape_path
        assume.skips "#{journey}::Router::Utils::UriEncoder", :escape_segment, :escape_path, :escape, :percent_encode
        assume.reads "#{journey}::Router::Utils::UriEncoder", :ALPHA, :DIGIT, :UNRESERVED, :SUB_DELIMS, :SEGMENT, :PATH, :ENCODE, :DEC2HEX
        assume.skips "ActionDispatch::Http::URL.", :url_for, :full_url_for, :path_for, :add_params, :build_host_url,
          :normalize_protocol, :normalize_host, :normalize_port
        assume.skips "Hash", :to_query
        %w[String Symbol Integer TrueClass FalseClass NilClass ActiveSupport::SafeBuffer].each { |scalar| assume.skips scalar, :to_param, :to_query, :to_s }
        assume.expects("query strings are escaped as usual", watching: {"CGI." => [:escape]}) do
          sample = "#{(0..127).map(&:chr).join}é"
          Native.query({a: sample}) == "?a=#{::CGI.escape(sample)}"
        end
      end

      class << self
        #: (untyped, untyped, Array[untyped], untyped) -> String?
        def positional(context, route, arguments, strategy)
          plan = RoutePlan.for(route)
          return unless plan&.positional?

          options = context.url_options
          return unless options.instance_of?(Hash) && Origin.handles?(options, strategy)
          return if options.key?(:anchor) || options.key?(:original_script_name) || !APP_ROUTES.covers?(routes = context._routes)

          path = plan.format.expand(options[:script_name] || routes.relative_url_root || "", arguments.map(&:to_param))
          path && Origin.complete(path, options, strategy)
        end

        # Plans every route of the app and its engines.
        #: () -> void
        def prepare
          ::Rails.application.routes_reloader.route_sets.each { |routes| routes.routes.each { |route| RoutePlan.for(route) } }
        end
      end
    end
  end
end
