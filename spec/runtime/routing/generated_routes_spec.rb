# frozen_string_literal: true

require "support/plain_app"
require_relative "generated_routes"

RSpec.describe "URLs from generated routes" do
  def outcome(app, call)
    app.journal.clear
    url = call.call
    {url: url.b, encoding: url.encoding, class: url.class, frozen: url.frozen?, asked: app.journal.dup}
  rescue => error
    {error: error.class, message: error.message.b.gsub(/0x\h+/, "0x"), helper: error.try(:method_name), asked: app.journal.dup}
  end

  # Each outcome, and whether Rails wrote any part of its path.
  def run(app, calls)
    slow = false
    trace = TracePoint.new(:call) { slow = true }
    trace.enable(target: ActionDispatch::Journey::Format.instance_method(:evaluate)) do
      calls.map do |_, call|
        slow = false
        [outcome(app, call), slow]
      end
    end
  end

  seeds = Integer(ENV.fetch("ROUNDHOUSE_SEEDS", 24))

  it "gives Rails' results and errors, and asks the app's objects the same questions in the same order" do
    apps = Array.new(seeds) { |seed| GeneratedRoutes.new(seed) }.to_h { |app| [app, Array.new(250) { app.call }] }
    stock = Roundhouse.stock { apps.flat_map { |app, calls| run(app, calls) } }
    lowered = apps.flat_map { |app, calls| run(app, calls) }

    differences = apps.values.flatten(1).zip(stock, lowered).filter_map do |(description, _), (expected, _), (actual, _)|
      "#{description}\n  stock:   #{expected}\n  lowered: #{actual}" unless expected == actual
    end
    expect(differences).to be_empty, "#{differences.size} calls differ:\n#{differences.min_by(5, &:size).join("\n")}"

    made = lowered.select { |result, _| result[:url] }
    expect(made.size).to be_between(lowered.size * 0.5, lowered.size * 0.95)
    expect(stock.select { |result, _| result[:url] }.map(&:last)).to all(be(true))
    expect(made.count { |_, slow| !slow }).to be > made.size * 0.75
  end

  it "gives the same from a pattern that another request's call left" do
    apps = Array.new(seeds / 2) { |seed| GeneratedRoutes.new(seed) }.to_h { |app| [app, Array.new(16) { app.repeated_calls(6) }.flatten(1)] }
    lane = -> { apps.flat_map { |app, calls| calls.map { |_, call| outcome(app, call) } } }
    stock, filled = Roundhouse.stock(&lane), 0
    lowered = TracePoint.new(:call) { filled += 1 }.enable(target: Roundhouse::Runtime::UrlPattern.instance_method(:url), &lane)

    expect(stock.zip(lowered).reject { |expected, actual| expected == actual }).to be_empty
    expect(filled).to be > stock.size / 2
  end

  it "raises no false alarm under verification" do
    app = GeneratedRoutes.new(0)
    calls = Array.new(250) { app.call }
    alarms = []
    verified = Roundhouse.stock do
      Roundhouse::Runtime::Urls::PATH.link(Roundhouse::Linker::Verifier.new(1.0) { |path| alarms << path.name })
      run(app, calls).select { |result, _| result[:url] }
    end

    expect(alarms).to be_empty
    expect(verified.map(&:last)).to include(true).and all(be(true))
  end
end
