# frozen_string_literal: true

require "json"
require "roundhouse/extension"

RSpec.describe Roundhouse::Native::Plan do
  def facts(files)
    source = {scope: "", kind: :code, first_line: 1, ruby: "def a(b) = b.map { |c| [c, d(c)] }\n" * 2000}
    JSON.generate(sources: Array.new(files) { |n| source.merge(name: "#{n}.rb") }, scopes: {}, route_helpers: [], elements: [], settings: {})
  end

  it "lets other threads run, and can be interrupted" do
    input = facts(200)
    compiling = Thread.new { described_class.new(input) }.tap { |thread| thread.report_on_exception = false }
    # A thread that holds the GVL is never seen asleep.
    Thread.pass until compiling.status != "run"
    expect(compiling.status).to eq "sleep"
    compiling.raise(Interrupt)
    expect { compiling.join }.to raise_error(Interrupt)
  end

  it "finishes after a wake-up that raises nothing" do
    input = facts(20)
    compiling = Thread.new { described_class.new(input) }
    Thread.pass until compiling.status != "run"
    compiling.wakeup if compiling.alive?
    expect(JSON.parse(compiling.value.emit("{}"))).to include("files" => have_attributes(size: 20).and(all(include("error" => nil))), "inference" => include("converged" => true))
  end
end
