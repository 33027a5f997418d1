# frozen_string_literal: true

require "roundhouse/bench/results"
require "roundhouse/bench/table"

RSpec.describe Roundhouse::Bench::Results do
  def turn(milliseconds, objects, megabytes)
    pages = milliseconds.zip([200, 302]).map { |time, status| {status:, requests: 10, seconds: time / 100.0, gc_seconds: 0.0, objects: objects * 10} }
    {pages:, memory: megabytes * 2**20}
  end

  # The machine is twice as slow in the second round, for both lanes.
  subject(:results) do
    rounds = [1, 2].map { |slow| {stock: turn([8 * slow, 2 * slow], 1000, 100), lowered: turn([slow, slow], 250, 104)} }
    described_class.new(%w[/a /b], rounds, {ruby: "3.4.1", yjit: true, rails: "8.1.0", environment: "production", lowered_lane: "linked urls"})
  end

  it "pairs the turns of a round, so that noise common to both leaves the ratio's spread" do
    expect(results.to_h[:speedup]).to match(value: be_within(1e-9).of(4), spread: be_within(1e-9).of(0))
  end

  it "shares garbage collection among pages by what they allocate, wherever it lands" do
    pages = [{requests: 1, seconds: 0.009, gc_seconds: 0.008, objects: 100}, {requests: 1, seconds: 0.001, gc_seconds: 0.0, objects: 300}]
    round = {stock: {pages:, memory: 0}, lowered: {pages:, memory: 0}}
    figures = described_class.new(%w[/a /b], [round, round], {}).to_h
    expect(figures[:pages].map { _1.dig(:cpu_ms, :stock, :value) }).to match [be_within(1e-9).of(3), be_within(1e-9).of(7)]
    expect(figures.dig(:gc_share, :stock, :value)).to be_within(1e-9).of(0.8)
  end

  it "prints a table" do
    expect(Roundhouse::Bench::Table.new(results).to_s).to eq <<~TEXT.chomp
      Page                    Stock ms      Lowered ms       Speed-up   Stock objects   Lowered objects
      /a               12.000 ± 50.824   1.500 ± 6.353   8.00x ± 0.00            1000               250
      /b (302)          3.000 ± 12.706   1.500 ± 6.353   2.00x ± 0.00            1000               250
      Geometric mean                                     4.00x ± 0.00                      25% of stock

      Garbage collection: 0% stock, 0% lowered. Speed-up outside it: 4.00x ± 0.00.
      Resident memory: 100.0 ± 0.0 MB stock, 104.0 ± 0.0 MB lowered.
      CPU time and objects are per request; ± is a 95% interval over 2 rounds. The lanes' responses are identical.
      Ruby 3.4.1 with YJIT, Rails 8.1.0, production, log level info.
      Lowered lane: linked urls
    TEXT
  end

  it "gives a mean the textbook confidence interval" do
    estimate = Roundhouse::Bench::Estimate.over([1.0, 2.0, 3.0, 4.0, 5.0]) { |values| values.sum / values.size }
    expect(estimate).to match(value: 3.0, spread: be_within(0.001).of(1.963))
  end
end
