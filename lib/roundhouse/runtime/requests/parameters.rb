# frozen_string_literal: true

require_relative "../../rails_version"
require_relative "env"

module Roundhouse
  module Runtime
    module Requests
      # `request.parameters`, with no parsing of an empty body or query string, and one copy in place of three.
      module Parameters
        HASH = "ActiveSupport::HashWithIndifferentAccess"
        BODY_KEYS = %w[
          CONTENT_TYPE HTTP_TRANSFER_ENCODING rack.methodoverride.original_method
          action_dispatch.request.request_parameters rack.request.form_pairs rack.request.form_vars rack.request.form_hash
        ].freeze #: Array[String]
        NO_PAIRS = [].freeze #: Array[untyped]

        module Request
          #: () -> untyped
          def parameters
            return _roundhouse_stock_parameters unless REQUEST.covers?(self)

            @env["action_dispatch.request.parameters"] || Parameters.gather(self, @env) || _roundhouse_stock_parameters
          end
          alias_method :params, :parameters
        end

        PATH = Linker::FastPath.new(:parameters) #: Linker::FastPath
        PATH.replaces "ActionDispatch::Http::Parameters", with: Request
        PATH.assumptions.tap do |assume|
          assume.skips HASH, :initialize, :merge, :merge!, :update, :update_with_single_argument, :dup, :default, :copy_defaults, :convert_key, :convert_value
          if RailsVersion.param_builder?
            assume.skips "ActionDispatch::ParamBuilder.", :from_query_string, :from_pairs
            assume.skips "ActionDispatch::QueryParser.", :each_pair
            assume.skips "Rack::Request", :query_string
          end
        end

        REQUEST = Env.guard(PATH, {
          "ActionDispatch::Request" => %i[query_parameters request_parameters request_parameters= content_length],
          "ActionDispatch::Http::Parameters" => %i[parse_formatted_parameters path_parameters]
        }) #: Linker::Guard
        BUILDER = (PATH.guard({"ActionDispatch::ParamBuilder" => %i[from_query_string from_pairs make_params]}) if RailsVersion.param_builder?) #: Linker::Guard?

        #: (untyped, Hash[String, untyped]) -> untyped
        def self.gather(request, env)
          path = env["action_dispatch.request.path_parameters"]
          return unless Native.text_by_symbol?(path)

          usual_builder = usual_builder?
          all = from_body(request, env, usual_builder) or return
          if env["QUERY_STRING"].to_s.empty? && !env.key?("action_dispatch.request.query_parameters") && usual_builder
            env["action_dispatch.request.query_parameters"] = ::ActiveSupport::HashWithIndifferentAccess.allocate
          else
            all.update(request.query_parameters)
          end
          env["action_dispatch.request.parameters"] = Native.copy_by_name(path, all)
        end

        # A copy of the body's parameters, or nil if they are not as Rails makes them.
        #: (untyped, Hash[String, untyped], boolish) -> untyped
        def self.from_body(request, env, usual_builder)
          plain = ::ActiveSupport::HashWithIndifferentAccess
          if env["REQUEST_METHOD"] == "GET" && usual_builder && env.slice(*BODY_KEYS).empty?
            # Rack notes in the env that it has looked, each release in its own way.
            return unless request.request_parameters_list == NO_PAIRS

            env["action_dispatch.request.request_parameters"] = plain.allocate
            plain.allocate
          else
            body = request.request_parameters
            body.dup if Native.class_of(body).equal?(plain)
          end
        end

        # Whether no pairs would make an empty hash. Before 8.0 there is no builder, and Rack must parse them.
        #: () -> boolish
        def self.usual_builder? = BUILDER&.covers?(::ActionDispatch::ParamBuilder.default)

        private_class_method :from_body, :usual_builder?
      end
    end
  end
end
