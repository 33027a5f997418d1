Rails.application.config.lograge.enabled = true

Rack::Attack.cache.store = ActiveSupport::Cache::MemoryStore.new
Rack::Attack.blocklist("scanners") { |request| request.path.start_with?("/wp-") }
Rack::Attack.throttle("addresses", limit: 10**9, period: 60, &:ip)

Sentry.init do |config|
  config.dsn = "https://key@sentry.invalid/1"
  config.transport.transport_class = Sentry::DummyTransport
  config.release = "benchmark"
end
