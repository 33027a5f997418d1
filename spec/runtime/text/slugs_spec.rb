# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "parameterize" do
  include CallLanes

  it "makes a slug of ASCII text without a regexp" do
    expect(lowered(skipping: /Inflector#transliterate/) { " Ruby -- 4.0_is out! ".parameterize }).to eq "ruby-4-0_is-out"
  end

  it "gives Rails' slug for generated text and options" do
    random = Random.new(RSpec.configuration.seed)
    letters = [*(0..127).map(&:chr), *%w[- - _ a Z].cycle(8), "é"]
    cases = Array.new(800) do
      text = Array.new(random.rand(7)) { letters.sample(random:) }.join.encode("UTF-8")
      [[text, text, text, text.b, text.html_safe].sample(random:), [{}, {}, {}, {separator: "_"}, {preserve_case: true}, {separator: nil}].sample(random:)]
    end
    slow = ActiveSupport::Inflector.instance_method(:transliterate)
    expect(expect_same_outcomes(cases, slow:) { |text, options| text.dup.parameterize(**options) }).to be > 0.2
  end
end
