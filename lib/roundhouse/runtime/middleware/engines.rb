# frozen_string_literal: true

require_relative "../requests/env"

module Roundhouse
  module Runtime
    module Middleware
      # The app's own `call`, which makes a request only to write a few keys to the env.
      module Engines
        module Engine
          #: (untyped) -> untyped
          def call(env)
            return _roundhouse_stock_call(env) unless APPLICATION.covers?(self)

            env.merge!(env_config)
            routes = env["action_dispatch.routes"] = self.routes
            script_name, query = env["SCRIPT_NAME"].to_s, env["QUERY_STRING"].to_s
            env[routes.env_key] = script_name.dup
            path = script_name + env["PATH_INFO"].to_s
            env["ORIGINAL_FULLPATH"] = query.empty? ? path : "#{path}?#{query}"
            env["ORIGINAL_SCRIPT_NAME"] = script_name
            app.call(env)
          end
        end

        PATH = Linker::FastPath.new(:application) #: Linker::FastPath
        PATH.replaces "Rails::Engine", with: Engine
        PATH.assumptions.include(Requests::Env::DIRECT)
        PATH.assumptions.skips "ActionDispatch::Request", :routes, :routes=, :engine_script_name=, :script_name, :path_info, :query_string, :path, :fullpath
        PATH.assumptions.skips "Rack::Request::Helpers", :fullpath

        APPLICATION = PATH.guard({}, singletons: true, chains: {build_request: %w[Rails::Application Rails::Engine]}) #: Linker::Guard
      end
    end
  end
end
