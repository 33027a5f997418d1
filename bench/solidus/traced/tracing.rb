# frozen_string_literal: true

OpenTelemetry::SDK.configure do |config|
  config.logger = Logger.new($stderr, level: :warn)
  # The base exporter takes each batch and sends it nowhere.
  config.add_span_processor(OpenTelemetry::SDK::Trace::Export::BatchSpanProcessor.new(OpenTelemetry::SDK::Trace::Export::SpanExporter.new))
  config.use_all
end
