# frozen_string_literal: true

require_relative "../requests/env"
require_relative "../shared/strings"
require_relative "../view/models"
require_relative "arguments"
require_relative "generation"
require_relative "helper_names"
require_relative "origin"
require_relative "plain_route"
require_relative "route_plan"
require_relative "script_names"
require_relative "shortcut"
require_relative "url_contexts"
require_relative "url_patterns"

module Roundhouse
  module Runtime
    # Named route helpers, polymorphic URLs and `url_for`. The seams lie below the helpers' own names,
    # so an app's override of `article_path`, `url_options` or `to_param` is simply called.
    module Urls
      ROUTE_SET = "ActionDispatch::Routing::RouteSet"
      HELPER = "#{ROUTE_SET}::NamedRouteCollection::UrlHelper".freeze
      SHORTCUT = "#{HELPER}::OptimizedUrlHelper".freeze
      POLYMORPHIC = "ActionDispatch::Routing::PolymorphicRoutes::HelperMethodBuilder"
      # A helper's name is kept for each route key, and a model may compute its key.
      MODELS_LIMIT = 4096

      # A named route's helper. Where the fast path is off, it does just what Rails' own does.
      module UrlHelper
        #: () -> Symbol
        def _roundhouse_name = @roundhouse_name ||= route_name.to_sym

        #: () -> PlainRoute?
        def _roundhouse_plain
          @roundhouse_plain = PlainRoute.for(@route, @options, @segment_keys) || false if @roundhouse_plain.nil?
          @roundhouse_plain || nil
        end

        #: (untyped, Symbol, Array[untyped], untyped, untyped) -> untyped
        def call(context, name, arguments, options, strategy)
          controller = UrlContexts.controller_of(context)
          bare = UrlContexts.bare_options(controller) if controller
          inherited = context.url_options unless bare
          routes = context._routes
          usual = Origin.knows?(strategy) && NAMED_HELPER.covers?(self) && PLAIN_ROUTES.covers?(routes)
          plain = _roundhouse_plain if usual && strategy.equal?(::ActionDispatch::Routing::RouteSet::PATH)
          if bare && plain&.takes?(routes, _roundhouse_name, arguments, options, bare)
            url = plain.path(routes, route_name, arguments, options, bare, strategy, name)
            return PATH.verified(url) { _roundhouse_stock_call(context, name, arguments, options, strategy) }
          end

          known = bare || inherited
          pattern = UrlPatterns.for(self, routes, known, @options, options, arguments.size, !bare.nil?) if usual
          recall = (options&.key?(:_recall) ? options : known).fetch(:_recall, Generation::NOTHING) if pattern
          if pattern && Generation.plannable?(routes, known, recall)
            url = pattern.url(routes, arguments, recall, route_name, strategy, name)
            return PATH.verified(url) { _roundhouse_stock_call(context, name, arguments, options, strategy) }
          end

          inherited = controller.url_options if bare
          merged = inherited.merge(@options)
          private_copy = usual && merged.instance_of?(Hash)
          unless private_copy && Arguments.place(arguments, options, @segment_keys, merged)
            merged = handle_positional_args(inherited, options || {}, arguments, merged, @segment_keys)
          end
          return routes.url_for(merged, route_name, strategy, name) if !private_copy || PATH.verifying?

          defaults = routes.default_url_options
          merged = defaults.merge(merged) unless defaults.instance_of?(Hash) && defaults.empty?
          Generation.url(routes, merged, route_name, strategy, name)
        end
      end

      # Rails' own shortcut, for exactly the required arguments and no options.
      module OptimizedUrlHelper
        #: (untyped, Symbol, Array[untyped], untyped, untyped) -> untyped
        def call(context, name, arguments, options, strategy)
          return super if options || arguments.size != @arg_size

          plan = RoutePlan.for(@route) if PATH.active?
          return _roundhouse_stock_call(context, name, arguments, options, strategy) unless plan

          controller = UrlContexts.controller_of(context)
          return super unless (controller || context).send(:optimize_routes_generation?)

          url = Shortcut.url(self, plan, context, controller && UrlContexts.bare_options(controller), arguments, strategy)
          PATH.verified(url) { _roundhouse_stock_call(context, name, arguments, options, strategy) }
        end
      end

      module RouteSet
        #: (untyped, ?untyped, ?untyped, ?untyped, ?untyped) -> untyped
        def url_for(options, route_name = nil, strategy = ::ActionDispatch::Routing::RouteSet::UNKNOWN, method_name = nil,
          reserved = ::ActionDispatch::Routing::RouteSet::RESERVED_OPTIONS)
          unless reserved.equal?(::ActionDispatch::Routing::RouteSet::RESERVED_OPTIONS) && Origin.knows?(strategy) && ANY_ROUTES.covers?(self)
            return _roundhouse_stock_url_for(options, route_name, strategy, method_name, reserved)
          end

          url = Generation.url(self, default_url_options.merge(options), route_name, strategy, method_name)
          PATH.verified(url) { _roundhouse_stock_url_for(options, route_name, strategy, method_name, reserved) }
        end
      end

      module RoutesProxy
        private

        #: (untyped, untyped) -> untyped
        def merge_script_names(current, mounted)
          return _roundhouse_stock_merge_script_names(current, mounted) unless PATH.active?

          ScriptNames.merged(current, mounted) { _roundhouse_stock_merge_script_names(current, mounted) }
        end
      end

      module HelperMethodBuilder
        #: (untyped, untyped) -> untyped
        def handle_model_call(context, record)
          return _roundhouse_stock_handle_model_call(context, record) unless BUILDER.covers?(self)

          mapping = Models.own?(record) ? context._routes.polymorphic_mappings[record.model_name.name] : polymorphic_mapping(context, record)
          return mapping.call(context, [record], suffix == "path") if mapping

          model = record.to_model
          return context.public_send(get_method_for_class(model)) unless model.persisted?

          key = model.model_name.singular_route_key
          helpers = (@roundhouse_helpers ||= {})
          helpers.clear if helpers.size >= MODELS_LIMIT
          context.public_send(helpers[key] ||= get_method_for_string(key).to_sym, model)
        end

        #: (untyped) -> [String, Array[untyped]]
        def handle_list(list)
          return _roundhouse_stock_handle_list(list) unless PATH.active? && list.instance_of?(Array) && !list.empty? && list.none?(String)

          HelperNames.for_list(list, prefix, suffix, @key_strategy)
        end
      end

      PATH = Linker::FastPath.new(:urls) #: Linker::FastPath
      PATH.replaces HELPER, with: UrlHelper
      PATH.replaces SHORTCUT, with: OptimizedUrlHelper
      PATH.replaces ROUTE_SET, with: RouteSet
      PATH.replaces "ActionDispatch::Routing::RoutesProxy", with: RoutesProxy
      PATH.replaces POLYMORPHIC, with: HelperMethodBuilder
      PATH.on_change do
        Origin.forget
        ScriptNames.forget
        UrlPatterns.forget
      end

      # A mounted engine's routes are extended, to find their own script name.
      ANY_ROUTES = PATH.guard({ROUTE_SET => %i[generate]}, singletons: true) #: Linker::Guard
      PLAIN_ROUTES = PATH.guard({ROUTE_SET => %i[generate url_for]}, singletons: true) #: Linker::Guard
      APP_ROUTES = PATH.guard({ROUTE_SET => %i[find_script_name]}, singletons: true) #: Linker::Guard
      NAMED_HELPER = PATH.guard({HELPER => %i[handle_positional_args]}) #: Linker::Guard
      BUILDER = PATH.guard({POLYMORPHIC => %i[handle_model polymorphic_mapping get_method_for_string prefix suffix]}) #: Linker::Guard
      VIEW = PATH.guard({
        "ActionView::RoutingUrlFor" => %i[url_options optimize_routes_generation?], "ActionView::Helpers::ControllerHelper" => %i[controller]
      }) #: Linker::Guard
      CONTROLLER = PATH.guard({
        "ActionController::UrlFor" => %i[url_options], "ActionDispatch::Routing::UrlFor" => %i[optimize_routes_generation?], "Kernel" => %i[respond_to? send]
      }) #: Linker::Guard
      REQUEST = Requests::Env.guard(PATH, {"ActionDispatch::Request" => %i[routes], "Rack::Request::Helpers" => %i[script_name]}) #: Linker::Guard

      PATH.assumptions.tap do |assume|
        journey = "ActionDispatch::Journey"
        assume.skips SHORTCUT, :optimized_helper, :parameterize_args, :optimize_routes_generation?, :arg_size
        assume.replaces "ActionDispatch::Routing::Mapper::Base", :define_generate_prefix
        assume.reads ROUTE_SET, :PATH, :UNKNOWN, :RESERVED_OPTIONS
        assume.skips "#{ROUTE_SET}::Generator", :initialize, :generate, :controller, :normalize_options!, :normalize_controller_action_id!,
          :use_recall_for, :use_relative_controller!, :normalize_controller!, :named_route_exists?, :segment_keys
        assume.skips "#{journey}::Formatter", :generate, :extract_parameterized_parts, :match_route, :non_recursive, :missing_keys, :build_cache,
          :named_routes
        assume.skips "#{journey}::Formatter::RouteWithParams", :initialize, :path, :params
        assume.skips "#{journey}::Route", :format, :score, :parts, :required_parts, :required_defaults, :defaults, :scope_options
        assume.skips "#{journey}::Path::Pattern", :requirements_for_missing_keys_check
        assume.skips "#{journey}::Format", :initialize, :evaluate
        assume.skips "#{journey}::Format::Parameter", :escape
        assume.reads "#{journey}::Format", :ESCAPE_PATH, :ESCAPE_SEGMENT, :Parameter
        assume.skips "#{journey}::Router::Utils.", :escape_segment, :escape_path
        assume.skips "#{journey}::Router::Utils::UriEncoder", :escape_segment, :escape_path, :escape, :percent_encode
        assume.reads "#{journey}::Router::Utils::UriEncoder", :ALPHA, :DIGIT, :UNRESERVED, :SUB_DELIMS, :SEGMENT, :PATH, :ENCODE, :DEC2HEX
        assume.skips "ActionDispatch::Http::URL.", :url_for, :full_url_for, :path_for, :add_params, :add_anchor, :build_host_url,
          :normalize_protocol, :normalize_host, :normalize_port, :named_host?
        %w[Hash Array].each { |collection| assume.skips collection, :to_param, :to_query }
        %w[String Symbol Integer TrueClass FalseClass NilClass ActiveSupport::SafeBuffer].each { |scalar| assume.skips scalar, :to_param, :to_query, :to_s }
        assume.expects("query strings are escaped as usual", watching: {"CGI." => [:escape]}) do
          Native.append_query(+"", {a: Strings::SAMPLE}, {}, []) == "?a=#{::CGI.escape(Strings::SAMPLE)}"
        end
      end

      # Plans every route of the app and its engines.
      #: () -> void
      def self.prepare
        ::Rails.application.routes_reloader.route_sets.each { |routes| routes.routes.each { |route| RoutePlan.for(route) } }
      end
    end
  end
end
