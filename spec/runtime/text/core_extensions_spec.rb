# frozen_string_literal: true

require "support/app_copy"
require "support/call_lanes"

RSpec.describe "Active Support's core extensions" do
  include CallLanes

  it "tell blank text as Rails does, in any encoding" do
    random = Random.new(1)
    pieces = ["a", " ", "\t", "\u3000", "\u00A0", "é", "\0", "!", "\xFF", "\x7F"]
    texts = Array.new(600) do
      text = pieces.sample(random.rand(3), random:).join.force_encoding([*["UTF-8"] * 4, "BINARY", "UTF-16LE", "UTF-16BE", "Shift_JIS"].sample(random:))
      (random.rand(5) == 0) ? text.html_safe : text
    end
    expect(expect_same_outcomes(texts, slow: String.instance_method(:_roundhouse_stock_blank?)) { |text| [text.blank?] }).to be > 0.08
  end

  it "ask a subclass whether it is empty" do
    placeholder = Class.new(String) { def empty? = self == "none" }
    expect(kept { placeholder.new("none").blank? }).to be true
  end

  it "leave a hash of symbols as it is" do
    hashes = [-> { {b: 1, a: 2} }, -> { {} }, -> { {:b => 1, "b" => 2, 3 => 4} }, -> { {a: 1}.freeze }]
    expect(expect_same_outcomes(hashes, slow: Hash.instance_method(:_roundhouse_stock_symbolize_keys!)) { |hash| hash.call.symbolize_keys!.to_a }).to eq 0.5
  end

  it "still work in a Ractor" do
    ask = %(Ractor.new { ["a".blank?, " ".blank?, {a: 1}.symbolize_keys!.size] }.then { |ractor| ractor.respond_to?(:value) ? ractor.value : ractor.take })
    expect(AppCopy.built.copy.boot(ask).value).to eq [false, true, 1]
  end
end
