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

  it "is closed by `to_ary` as Rack's are, and not by destructuring a stream" do
    [["a"], Enumerator.new { |parts| parts << "a" }].each do |given|
      app = app_with(given)
      kept do
        events.clear
        body = app.call({}).last
        [[body].flatten.map { |part| String === part }, body.closed?, events.dup].tap { body.close }
      end
    end
  end

  it "raises the last error of several, with the earlier as its cause" do
    failing = ->(name) { Object.new.tap { |made| %i[close close!].each { |method| made.define_singleton_method(method) { raise name } } } }
    app = Rack::TempfileReaper.new(Rack::TempfileReaper.new(->(env) { env["rack.tempfiles"].push(failing.call("file")) && [200, {}, failing.call("body")] }))
    causes = lowered(skipping: /Rack::BodyProxy#initialize/) do
      app.call({}).last.close
    rescue => error
      Enumerator.produce(error, &:cause).lazy.take_while(&:itself).map(&:message).to_a
    end
    expect(causes).to eq %w[file file body]
  end

  it "ends a hijacked request as Rack's do" do
    [[-1, {}], [200, {"rack.hijack" => :close.to_proc}]].each do |status, headers|
      app = stack(->(_) { [status, headers.dup, []] })
      same_exchange(app, "/socket", skipping: [/Rack::BodyProxy#initialize/])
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
