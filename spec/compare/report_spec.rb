# frozen_string_literal: true

require "roundhouse/compare/report"
require "roundhouse/compare/verdict"

RSpec.describe Roundhouse::Compare::Report do
  def lines_for(*requests)
    run = requests.map { |request, status| Roundhouse::Compare::Observation.new(request, status, {}) }
    described_class.new(Roundhouse::Compare::Verdict.all(run, run) { run }, "linked").to_s.scan(/^same +(.*)/).flatten
  end

  it "has one line for a page and its repeat, and one for each outcome of a form" do
    expect(lines_for(["GET /a", 200], ["GET /a", 304], ["POST /a", 422], ["POST /a", 302])).to eq ["200  GET /a", "422  POST /a", "302  POST /a"]
  end
end
