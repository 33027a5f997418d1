# frozen_string_literal: true

require_relative "../requests/env"

module Roundhouse
  module Runtime
    module Middleware
      # What the app, and each mounted engine, writes to the env ahead of its middleware. Rails makes a request only to write through it.
      module EngineCalls
        ENGINE = "Rails::Engine"
        REQUEST = "ActionDispatch::Request"
        FULLPATHS = [REQUEST, "Rack::Request::Helpers"].freeze #: Array[String]

        module Engine
          #: (untyped) -> untyped
          def call(env)
            whole_app = APPLICATIONS.covers?(self)
            return _roundhouse_stock_call(env) unless whole_app || ENGINES.covers?(self)

            env.merge!(env_config)
            route_set = env["action_dispatch.routes"] = routes
            script_name = env["SCRIPT_NAME"]
            env[route_set.env_key] = script_name.to_s.dup
            if whole_app
              path, query = script_name.to_s + env["PATH_INFO"].to_s, env["QUERY_STRING"].to_s
              env["ORIGINAL_FULLPATH"] = query.empty? ? path : "#{path}?#{query}"
              env["ORIGINAL_SCRIPT_NAME"] = script_name.to_s
            end
            app.call(env)
          end
        end

        PATH = Linker::FastPath.new(:engine_calls) #: Linker::FastPath
        PATH.replaces ENGINE, with: Engine
        PATH.assumptions.tap do |assume|
          assume.include(Requests::Env::DIRECT)
          assume.skips REQUEST, :routes, :routes=, :engine_script_name=, :script_name, :path_info, :query_string, :path
          FULLPATHS.each { |owner| assume.replaces owner, :fullpath }
          assume.expects("a request's full path is Rack's", watching: {REQUEST => %i[fullpath]}) do
            Linker::Definition.chained?(::ActionDispatch::Request, :fullpath, FULLPATHS)
          end
        end

        APPLICATIONS = PATH.guard({}, singletons: true, chains: {build_request: ["Rails::Application", ENGINE]}) #: Linker::Guard
        ENGINES = PATH.guard({}, singletons: true, chains: {build_request: [ENGINE]}) #: Linker::Guard
      end
    end
  end
end
