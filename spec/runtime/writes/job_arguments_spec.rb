# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "a record among a job's arguments" do
  include CallLanes

  def serialized(record) = ActiveJob::Arguments.serialize([{record:}]).first["record"].values

  let(:model) { stub_const("Shop::Ticket", Struct.new(:id) { include GlobalID::Identification }) }

  it "is named without a URI" do
    expect(lowered(skipping: /URI::GID#set_model_components/) { serialized(model.new(7)) }).to match [%r{\Agid://[\w-]+/Shop::Ticket/7\z}]
  end

  it "is named, or refused, as on Rails for any id" do
    ["a-b", "a b/é", [1, 2], nil, ""].each { |id| expect_same_outcome { serialized(model.new(id)) } }
  end

  it "follows an override" do
    model.define_method(:to_global_id) { |*| "mine" }
    expect(kept { serialized(model.new(1)) }).to eq ["mine"]
  end
end
