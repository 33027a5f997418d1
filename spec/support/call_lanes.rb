# frozen_string_literal: true

require "support/lanes"

# Compares a block's result on stock Rails and lowered, for calls that need no template.
module CallLanes
  # Everything that a caller could tell two results apart by.
  def outcome
    describe_value(catch(:exception) { yield })
  rescue => error
    [error.class, error.message.gsub(/0x\h+/, "0x")]
  end

  def describe_value(value)
    case value
    when String then [value.class, value.encoding, value.html_safe?, value.frozen?, value.b]
    when Array then value.map { |item| describe_value(item) }
    when Exception then [value.class, value.message]
    else [value.class, value]
    end
  end

  def calls_in(&)
    calls = Set.new
    TracePoint.new(:call) { |point| calls << "#{point.defined_class.name}##{point.method_id}" }.enable(target_thread: Thread.current, &)
    calls
  end

  # The block's result, once both lanes agree on it and the warm lowered lane has been seen to avoid what stock calls.
  def lowered(skipping:, &block)
    expect_same_outcome(&block)
    expect(Roundhouse.stock { calls_in(&block) }).to include(skipping)
    2.times { block.call }
    expect(calls_in(&block).grep(skipping)).to be_empty
    block.call
  end

  # The block's result, for a case that is left to Rails.
  def kept(&)
    expect_same_outcome(&)
    yield
  end

  def expect_same_outcome(&)
    expected = Roundhouse.stock { outcome(&) }
    2.times { expect(outcome(&)).to eq(expected) }
  end

  # Returns the share of cases for which the lowered lane avoided `slow`, an unbound method.
  def expect_same_outcomes(cases, slow:)
    expected = Roundhouse.stock { cases.map { |item| outcome { yield item } } }
    reached = false
    trace = TracePoint.new(:call) { reached = true }
    fast = trace.enable(target: slow) do
      cases.zip(expected).count do |item, stock|
        cold = outcome { yield item }
        reached = false
        warm = outcome { yield item }
        expect([item, cold, warm]).to eq([item, stock, stock]) unless cold == stock && warm == stock
        !reached
      end
    end
    fast.fdiv(cases.size)
  end
end
