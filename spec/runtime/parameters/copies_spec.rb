# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "copying parameters" do
  include CallLanes

  it "makes a hash of flat parameters with one copy" do
    source = ActionController::Parameters.new(a: "1", b: nil).permit!
    hash = lowered(skipping: /HashWithIndifferentAccess#(transform_values|initialize)/) { source.to_h }
    expect(hash).to be_an_instance_of(ActiveSupport::HashWithIndifferentAccess).and eq("a" => "1", "b" => nil)
    expect { hash[:c] = 1 }.not_to change(source, :keys)
  end

  it "converts nested values, calls a block and refuses what is not permitted" do
    nested = ActionController::Parameters.new(a: [{b: 1}], c: {d: 2}).permit!
    expect_same_outcome { Marshal.dump([nested.to_h, nested.to_unsafe_h, nested]) }
    expect(kept { ActionController::Parameters.new(a: 1).permit!.to_h { |key, value| [key * 2, value] } }).to eq("aa" => 1)
    expect_same_outcome { ActionController::Parameters.new(a: 1).to_h }
  end

  it "keeps a hash's class and default" do
    plain = ActiveSupport::HashWithIndifferentAccess
    [plain.new(a: [1]).freeze, plain.new(0), plain.new(false), plain.new { |_, key| key }, Class.new(plain).new(a: 1)].each do |hash|
      expect_same_outcome { hash.dup.then { |copy| [copy, copy.frozen?, copy[:absent], copy[:a].equal?(hash[:a])] } }
    end
  end
end
