Rails.application.config.lograge.enabled = true

Rails.application.config.after_initialize do
  Bullet.enable = true
  Bullet.rails_logger = true
end

Sentry.init do |config|
  config.dsn = "https://key@sentry.invalid/1"
  config.transport.transport_class = Sentry::DummyTransport
  config.release = "benchmark"
  config.traces_sample_rate = 1.0
  config.breadcrumbs_logger = [:active_support_logger]
  config.background_worker_threads = 0
end

SPANS = OpenTelemetry::SDK::Trace::Export::InMemorySpanExporter.new
OpenTelemetry::SDK.configure do |config|
  config.logger = Logger.new($stderr, level: :warn)
  config.add_span_processor(OpenTelemetry::SDK::Trace::Export::SimpleSpanProcessor.new(SPANS))
  config.use_all
end
