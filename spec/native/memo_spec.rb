# frozen_string_literal: true

require "roundhouse/extension"

RSpec.describe Roundhouse::Native::Memo do
  subject(:memo) { described_class.new(100) }

  it "tells apart keys that differ in class, encoding, order or nesting" do
    keys = ["a", :a, "a".b, 1, "1", 1.0, nil, false, [], {}, ["a"], [["a"]], ["a", "b"], ["b", "a"], ["ab"], {a: 1}, [:a, 1], {"a" => 1}, :dyn1]
    keys.each_with_index { |key, index| memo[key] = index }
    expect(keys.map { |key| memo[Marshal.load(Marshal.dump(key))] }).to eq keys.each_index.to_a
  end

  it "passes over one entry of a hash, but not of a hash inside it" do
    memo = described_class.ignoring(10, :noise)
    memo[{a: 1, noise: Object.new}] = 1
    memo[{a: {noise: 1}}] = 2
    expect([memo[{noise: 2, a: 1}], memo[{a: 1}], memo[{a: {noise: 1}}], memo[{a: {}}]]).to eq [1, 1, 2, nil]
  end

  it "keeps nothing for a key that may have methods of its own, or is too long or deep" do
    cyclic = [].tap { |list| list << list }
    [Object.new, Class.new(String).new, (+"a").extend(Comparable, Enumerable), [Object.new], "a" * 3000, [0] * 3000, [[]] * 3000, [{}] * 3000, cyclic].each { |key| memo[key] = 1 }
    expect(memo.size).to eq 0
  end

  it "starts again when full, and holds its values through compaction" do
    250.times { |n| memo[n, "key"] = "value #{n}" }
    GC.verify_compaction_references(expand_heap: true, toward: :empty) if GC.respond_to?(:compact)
    expect([memo.size, memo[0, "key"], memo[249, "key"]]).to eq [50, nil, "value 249"]
  end
end
