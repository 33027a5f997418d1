# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "a record among a job's arguments" do
  include CallLanes

  def serialized(record) = ActiveJob::Arguments.serialize([{record:}]).first["record"].values

  let(:model) { stub_const("Shop::Ticket", Struct.new(:id) { include GlobalID::Identification }) }

  it "is named without a URI" do
    expect(lowered(skipping: /URI::GID#set_model_components/) { serialized(model.new(7)) }).to match [%r{\Agid://[\w-]+/Shop::Ticket/7\z}]
  end

  it "is logged with its job without a handle for the event" do
    job = stub_const("TicketJob", Class.new(ActiveJob::Base) { self.queue_adapter = :test })
    logged = lambda do
      io = StringIO.new
      ActiveJob::Base.with(logger: ActiveSupport::Logger.new(io, level: :info)) { job.perform_later(model.new(7)) }
      io.string.gsub(/\h{8}-[\h-]+|0x\h+/, "")
    end
    expect(lowered(skipping: /URI::GID#set_model_components|EventObjectGroup#start/, &logged)).to match(%r{Enqueued TicketJob.*gid://plain/Shop::Ticket/7})
  end

  it "is named, or refused, as on Rails for any id" do
    ["a-b", "a b/é", [1, 2], nil, ""].each { |id| expect_same_outcome { serialized(model.new(id)) } }
  end

  it "follows an override" do
    model.define_method(:to_global_id) { |*| "mine" }
    expect(kept { serialized(model.new(1)) }).to eq ["mine"]
  end
end
