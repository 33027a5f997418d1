# frozen_string_literal: true

require "support/app_copy"

RSpec.describe "OpenTelemetry", if: Gem.loaded_specs.key?("opentelemetry-sdk") do
  it "has the same spans around a query that builds no Arel, until another override may read it" do
    setup = <<~RUBY
      require "opentelemetry/sdk"
      require "opentelemetry-instrumentation-active_record"
      SPANS = OpenTelemetry::SDK::Trace::Export::InMemorySpanExporter.new
      Rails.application.config.after_initialize do
        OpenTelemetry::SDK.configure do |config|
          config.logger = Logger.new(nil)
          config.add_span_processor(OpenTelemetry::SDK::Trace::Export::SimpleSpanProcessor.new(SPANS))
          config.use "OpenTelemetry::Instrumentation::ActiveRecord"
        end
      end
    RUBY
    report = AppCopy.built.copy.boot(<<~RUBY, before: setup, env: {"DATABASE_URL" => "sqlite3::memory:"}).value
      Article.lease_connection.execute("CREATE TABLE articles (id integer primary key, title text)")
      Article.insert_all([{title: "a"}, {title: "b"}])
      observe = lambda do
        trees = 0
        TracePoint.new(:call) { trees += 1 }.enable(target: ActiveRecord::QueryMethods.instance_method(:build_arel)) do
          SPANS.reset
          [Article.where(title: %w[a b]).map(&:title), (Article.where("nowhere").to_a rescue $!.class.name)]
        end.push(SPANS.finished_spans.map { |span| [span.name, span.status.ok?] }, trees)
      end
      warm = -> { Array.new(3) { observe.call }.last }
      lanes = {stock: Roundhouse.stock(&warm), lowered: warm.call}
      Article.define_singleton_method(:_query_by_sql) { |connection, arel, **options| super(connection, arel.take(1), **options) }
      lanes.merge(overridden: warm.call)
    RUBY

    results = [%w[a b], "ActiveRecord::StatementInvalid", [["Article query", true], ["Article query", false]]]
    expect(report).to match(stock: [*results, 2], lowered: [*results, 0], overridden: [%w[a], *results.drop(1), 2])
  end
end
