# frozen_string_literal: true

require "support/plain_app"

RSpec.describe "The linked fast paths" do
  it "each have a name of their own, by which they are switched" do
    expect(Roundhouse::Runtime.names.tally.select { |_, count| count > 1 }).to be_empty
  end

  it "subscribe a log subscriber to no new event" do
    expect(ActionController::LogSubscriber.private_instance_methods).to include(:_roundhouse_stock_process_action)
    expect(ActiveSupport::Subscriber.subscribers.flat_map { |subscriber| subscriber.patterns.keys }.grep(/roundhouse/)).to be_empty
  end
end
