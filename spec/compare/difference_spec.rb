# frozen_string_literal: true

require "roundhouse/compare/difference"

RSpec.describe Roundhouse::Compare::Difference do
  def excerpt(left, right)
    described_class.find(:body, left.b.lines, right.b.lines).excerpt("a", "b").lines(chomp: true)
  end

  it "finds nothing in equal lines" do
    expect(described_class.find(:body, ["x"], ["x"])).to be_nil
  end

  it "cuts a long line to the place where the two part" do
    left, right, caret = excerpt("#{"é" * 500}1#{"x" * 500}", "#{"é" * 500}2#{"x" * 500}")
    expect([left, right]).to all(match(/\A  [ab] \| …é{49}\dx+…\z/))
    expect([left[caret.index("^")], right[caret.index("^")]]).to eq %w[1 2]
  end

  it "shows a missing final newline" do
    expect(excerpt("end\n", "end")).to eq ['  a | end\n', "  b | end", "    |    ^"]
  end

  it "shows a missing line" do
    expect(excerpt("one\ntwo\n", "one\n")).to eq ["    | one", "  a | two", "  b | (nothing)"]
  end

  it "escapes control characters and bytes that are not UTF-8" do
    expect(excerpt("\e[1m\xFF", "\e[1m\xFE").first(2)).to eq ['  a | \e[1m\xFF', '  b | \e[1m\xFE']
  end
end
