# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "the way into the app" do
  include RequestLanes

  def env_from(engine, env) = engine.call(env.deep_dup).map { |key, value| [key, sketch(value), value.frozen?] }

  it "writes the env as Rails does, for the app and for an engine" do
    envs = [{}, {"PATH_INFO" => "/é".b, "QUERY_STRING" => "a=1", "SCRIPT_NAME" => "/app"}, {"PATH_INFO" => "/", "QUERY_STRING" => "", "SCRIPT_NAME" => ""}]
    engine = Rails::Engine.allocate.tap { |made| made.instance_variable_set(:@routes, ActionDispatch::Routing::RouteSet.new) }
    [Rails.application.dup, engine].each do |each|
      each.instance_variable_set(:@app, :itself.to_proc)
      lowered(skipping: /Rails::Engine#build_request/) { envs.map { |env| env_from(each, env) } }
    end
    engine.define_singleton_method(:build_request) { |env| super(env.merge("mine" => 1)) }
    expect(engine.call({})).to include("mine" => 1)
  end

  it "makes a request id from the same random bytes, and follows a stub" do
    app = ActionDispatch::RequestId.new(->(_) { [200, {}, []] }, header: "X-Request-Id")
    lowered(skipping: /Formatter#uuid/) { pinned { Array.new(50) { app.call({})[1]["X-Request-Id"] } } }
    allow(SecureRandom).to receive(:uuid).and_return("mine")
    expect(app.call({})[1]).to eq("X-Request-Id" => "mine")
  end

  it "writes the time taken as Rack does" do
    app = Rack::Runtime.new(->(_) { [200, {}, []] })
    times = [0.0, 0.0000004, 0.0000126, 0.0078125, 0.8999999, 0.9999999, 12.5].flat_map { |time| [0.0, time] }
    allow(Rack::Utils).to receive(:clock_time) { times.rotate!.last }
    expect(kept { Array.new(7) { app.call({})[1].values.first } }).to eq %w[0.000000 0.000000 0.000013 0.007812 0.900000 1.000000 12.500000]
  end
end
