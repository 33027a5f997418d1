# frozen_string_literal: true

require "support/app_copy"

RSpec.describe "CanCanCan", if: Gem.loaded_specs.key?("cancancan") do
  # In a process of its own, since the gem adds itself to every controller and model.
  before(:context) do
    @report = AppCopy.built.copy.boot(File.read(File.join(__dir__, "random_abilities.rb")), before: 'require "cancancan"').value
  end

  it "answers generated questions as the gem does, asking the same blocks" do
    expect(@report.fetch(:lowered)).to eq @report.fetch(:stock)
    expect(@report.fetch(:lowered).map(&:first).tally.values_at(true, false)).to all(be > 200)
  end

  it "lists no subject's ancestors, but for a nested subject or a class that has its own" do
    expect(@report.fetch(:listed)).to eq(stock: %w[Mammal Odd Symbol], lowered: %w[Odd])
  end

  it "sees a subclass that is defined after the first question" do
    expect(@report.fetch(:late)).to eq [false, true]
  end
end
