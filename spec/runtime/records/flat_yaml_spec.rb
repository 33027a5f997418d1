# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "a serialized column's YAML" do
  include CallLanes

  def coder(**options) = ActiveRecord::Coders::YAMLColumn.new("settings", Object, **options).coder

  it "is read without Psych where it is flat" do
    settings = {server: "test", live: false, limit: -12, fee: BigDecimal("10.5"), note: nil, code: "007"}
    yaml = YAML.dump(settings)
    expect(lowered(skipping: /Psych::Visitors/) { coder(permitted_classes: [Symbol, BigDecimal]).load(yaml) }).to eq settings
  end

  it "gives the same values, encodings and errors for generated documents" do
    random = Random.new(RSpec.configuration.seed)
    keys = %w[a :a b_1 :on on No null y :b <<]
    values = [
      "", " ", " a", " Two words", " a b ", " a: b", " a #c", " me@example.com", " YES", " oFF", " Null", " nulls", " ~", " y", " n", " e5", " 0", " -0", " 12", " 012",
      " -7", " 1_0", " 1.5", " 9" * 30, " ''", " 'it''s'", " '1'", " ' a '", " ':a'", " :a", " é", " 2026-01-02", " *a", " !ruby/object:BigDecimal 9:0.1e2", " '!ruby'", " -"
    ]
    documents = Array.new(1500) do
      lines = Array.new(random.rand(1..3)) { "#{random.rand(12).zero? ? "-" : "#{keys.sample(random:)}:"}#{values.sample(random:)}\n" }
      lines = lines.map { |line| line.sub(/\A\S+:/, "-") } if random.rand(4).zero?
      "---\n#{lines.join}".then { |text| random.rand(5).zero? ? text.b : text }
    end
    coders = [coder(permitted_classes: [Symbol, BigDecimal]), coder, coder(unsafe_load: true)]
    cases = (documents + ["--- {}\n", "--- []\n", "---\n", ""]).map { |text| [coders.sample(random:), text] }
    share = expect_same_outcomes(cases, slow: Psych::Visitors::ToRuby.instance_method(:accept)) do |reader, text|
      reader.load(text).then { |value| value.is_a?(Hash) ? [:hash, *value] : value }
    end
    expect(share).to be > 0.15
  end
end
