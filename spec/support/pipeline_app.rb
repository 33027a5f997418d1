# frozen_string_literal: true

require "support/lanes"

# Scenes for `match_stock` that need Propshaft or Sprockets, with Turbo and importmap-rails. Those gems change
# every view in a process, so each pipeline has an app in a process of its own, which forks for each scene.
module PipelineApp
  Outcome = Struct.new(:status, :headers, :body, :hints, :error, :calls) do
    def observed = to_h.except(:calls)
  end

  # Each lane's two runs, in the order that the matcher asks for them.
  Runs = Struct.new(:stock_runs, :lowered_runs) do
    def stock = stock_runs.shift

    def lowered = lowered_runs.shift
  end

  GEMS = %w[propshaft sprockets-rails importmap-rails turbo-rails].freeze

  @apps = {}

  def self.available? = GEMS.all? { |name| Gem.loaded_specs.key?(name) }

  # `setup` is Ruby that runs once the app is linked. In the template, `@run` is 0 and then 1.
  def self.scene(pipeline, source, setup: "", url: "https://example.org/", env: {}, verify: false)
    app = @apps[pipeline] ||= IO.popen([RbConfig.ruby, File.join(__dir__, "pipeline_app/app.rb"), pipeline.to_s, Dir.mktmpdir("pipeline", PlainApp::SCRATCH)], "r+b")
    Marshal.dump({source:, setup:, url:, env:, verify:}, app)
    app.flush
    lanes = Marshal.load(app)
    raise lanes if lanes.is_a?(String)

    Runs.new(*lanes.map { |runs| runs.map { |run| Outcome.new(**run) } })
  end
end

RSpec.configure do |config|
  config.before(:each, :pipeline) { skip "needs #{PipelineApp::GEMS.join(", ")}" unless PipelineApp.available? }
end
