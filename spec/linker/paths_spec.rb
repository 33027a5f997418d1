# frozen_string_literal: true

require "support/pipeline_app"
require "support/plain_app"
require "support/replaced_twice"

RSpec.describe "The linked fast paths" do
  it "each have a name of their own, by which they are switched" do
    expect(Roundhouse::Runtime.names.tally.select { |_, count| count > 1 }).to be_empty
  end

  # Both save Rails' method as `_roundhouse_stock_NAME`, so a call by that name in the inner one reaches what the outer one saved.
  describe "that replace a method twice in one ancestry" do
    helper = "ActionDispatch::Routing::RouteSet::NamedRouteCollection::UrlHelper"
    safe = [
      # The outer one never calls `super`.
      "keys: ActiveModel::LazyAttributeSet, ActiveModel::AttributeSet",
      # The inner one never calls what it saved, or finds it by its owner.
      "log_process_action: ActiveRecord::Railties::ControllerRuntime::ClassMethods, ActionController::Instrumentation::ClassMethods",
      "stylesheet_link_tag: Propshaft::Helper, ActionView::Helpers::AssetTagHelper",
      # The inner one calls it only to verify, and what the outer one saved passes that call on.
      "call: #{helper}::OptimizedUrlHelper, #{helper}"
    ]

    it "are known to be safe" do
      expect(safe).to include(*ReplacedTwice.pairs)
    end

    it "are known to be safe with Propshaft, Turbo and importmap-rails", :pipeline do
      setup = "require #{File.expand_path("../support/replaced_twice", __dir__).inspect}"
      pairs = PipelineApp.scene(:propshaft, %(<%= ReplacedTwice.pairs.join("\\n") %>), setup:).lowered.body.split("\n")
      expect(pairs).to include(/Propshaft/)
      expect(safe).to include(*pairs)
    end
  end

  it "subscribe a log subscriber to no new event" do
    expect(ActionController::LogSubscriber.private_instance_methods).to include(:_roundhouse_stock_process_action)
    expect(ActiveSupport::Subscriber.subscribers.flat_map { |subscriber| subscriber.patterns.keys }.grep(/roundhouse/)).to be_empty
  end
end
