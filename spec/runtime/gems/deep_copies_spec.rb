# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "deep copies" do
  include CallLanes

  it "of an array of nils are new arrays, made without visiting each" do
    arrays = [[], Array.new(100), [nil, false].freeze, [nil, +"a"], Class.new(Array).new(2)]
    share = expect_same_outcomes(arrays, slow: Array.instance_method(:_roundhouse_stock_deep_dup)) do |array|
      copy = array.deep_dup
      [copy, copy.class, copy.frozen?, copy.equal?(array), copy.last.equal?(array.last)]
    end
    expect(share).to eq 0.6
  end
end
