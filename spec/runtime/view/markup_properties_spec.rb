# frozen_string_literal: true

require "support/helper_file"
require "support/markup_calls"

RSpec.describe "Generated calls to the markup helpers" do
  # Returns the way that each call was lowered. MARKUP_SEED and MARKUP_CALLS make a longer search.
  def compare(helper, foldable:)
    generator = MarkupCalls.new(Integer(ENV.fetch("MARKUP_SEED", 1)), foldable:)
    calls = Array.new(Integer(ENV.fetch("MARKUP_CALLS", 250))) { |index| [:"call#{index}", generator.public_send(helper)] }.to_h
    methods = calls.map { |name, call| "def #{name}\n  given = nil\n  [#{call}, given.inspect]\nend\n" }
    file = HelperFile.new("module Subject\n#{MarkupCalls::PRELUDE}#{methods.join}end\n")

    outcomes = ActionView.deprecator.silence { calls.values.zip(file.stock(*calls.keys), file.lowered(*calls.keys)) }
    differences = outcomes.reject { |_, stock, lowered| lowered.observed == stock.observed }
    expect(differences.first(3).map { |call, stock, lowered| "#{call}\n  stock:   #{stock.observed}\n  lowered: #{lowered.observed}" }.join("\n")).to eq("")
    outcomes.map { |_, _, lowered| way_taken(lowered.calls) }
  end

  %i[tag content_tag element link_to button_to class_names].each do |helper|
    it "gives what Rails gives for #{helper} on the general path" do
      ways = compare(helper, foldable: false)

      expect(ways.count(:specialised)).to be > ways.size / 5
    end
  end

  %i[tag content_tag element link_to button_to].each do |helper|
    it "gives what Rails gives for #{helper} through the compiler" do
      ways = compare(helper, foldable: true)

      expect(ways.count(:folded)).to be > ways.size / 10
    end
  end
end
