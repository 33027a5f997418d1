# frozen_string_literal: true

require_relative "../rails_version"
require_relative "middleware/body_proxies"
require_relative "middleware/cookie_headers"
require_relative "middleware/engine_calls"
require_relative "middleware/etags"
require_relative "middleware/policy_headers"
require_relative "middleware/query_cache_hooks"
require_relative "middleware/remote_ips"
require_relative "middleware/request_ids"
require_relative "middleware/secure_cookies"
require_relative "middleware/stages/dispatch_stages"
require_relative "middleware/stages/rack_stages"
require_relative "middleware/stages/rails_stages"
require_relative "middleware/static_files"

module Roundhouse
  module Runtime
    add Middleware::Etags, Middleware::PolicyHeaders, Middleware::SecureCookies, Middleware::RemoteIps, Middleware::StaticFiles
    add Middleware::BodyProxies, Middleware::EngineCalls, Middleware::RequestIds
    add(*Middleware::DispatchStages::ALL, *Middleware::RailsStages::ALL, *Middleware::RackStages::ALL)
    add Middleware::RailsStages::SILENCE_REQUEST, needs: "Rails::Rack::SilenceRequest"
    add Middleware::CookieHeaders, needs: "Rack::Headers"
    add Middleware::QueryCacheHooks, needs: "ActiveRecord"
  end
end
