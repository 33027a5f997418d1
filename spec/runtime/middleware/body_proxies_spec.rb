# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "a run's proxy of the body" do
  include RequestLanes

  let(:events) { [] }

  def app_with(body, failing: nil)
    log = events
    executor = Class.new(ActiveSupport::Executor) { to_complete { log << :completed } }
    file = Object.new.tap { |made| made.define_singleton_method(:close!) { (log << :reaped) && failing == :file && raise("file") } }
    body.define_singleton_method(:close) { (log << :closed) && failing == :body && raise("body") }
    ActionDispatch::Executor.new(Rack::TempfileReaper.new(->(env) { env["rack.tempfiles"].push(file) && [200, {}, body] }), executor)
  end

  it "closes the body and then each middleware's, once, even if one raises" do
    [nil, :body, :file].each do |failing|
      app = app_with(["a"], failing:)
      closings = lowered(skipping: /Rack::BodyProxy#initialize/) do
        events.clear
        body = app.call({}).last
        [Array.new(2) { outcome { body.close && nil } }, body.closed?, events.dup]
      end
      expect(closings.last).to eq %i[closed reaped completed]
    end
  end

  it "answers to what the body does" do
    file = Struct.new(:to_path) { def each = yield("file") }
    [["a"], file.new("/a"), proc { |stream| stream << "called" }].each do |given|
      app = app_with(given)
      kept do
        events.clear
        body = app.call({}).last
        known = %i[each to_ary to_path call to_str close].select { |name| body.respond_to?(name) }
        [known, body.is_a?(Rack::BodyProxy), outcome { body.to_enum.to_a }, outcome { body.call([]) }, outcome { body.to_ary }, events.dup].tap { body.close }
      end
    end
  end
end
