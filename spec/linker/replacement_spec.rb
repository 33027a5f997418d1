# frozen_string_literal: true

require "support/plain_app"

RSpec.describe "Swapping in a log subscriber's methods" do
  it "subscribes it to no new event" do
    expect(ActionController::LogSubscriber.private_instance_methods).to include(:_roundhouse_stock_process_action)
    expect(ActiveSupport::Subscriber.subscribers.flat_map { |subscriber| subscriber.patterns.keys }.grep(/roundhouse/)).to be_empty
  end
end
