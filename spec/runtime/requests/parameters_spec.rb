# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "a request's parameters" do
  include CallLanes

  def gathered(url, method, body, type, path = {id: "1"})
    env = Rack::MockRequest.env_for(url, {:method => method, :input => body, "CONTENT_TYPE" => type}.compact)
    request = ActionDispatch::Request.new(env.merge("action_dispatch.request.path_parameters" => path, "action_dispatch.logger" => Logger.new(nil)))
    Marshal.dump([outcome { request.parameters }, request.env.select { |key, _| key.match?(/\.request\.(?!content_type|form_input|form_error)/) }.sort.to_h])
  end

  it "are gathered from a form without merging" do
    form = lowered(skipping: /HashWithIndifferentAccess#merge\z/) { gathered("/?b=2", "POST", "a[b]=1&b=1", "application/x-www-form-urlencoded") }
    expect(Marshal.load(form).first.last).to eq("a" => {"b" => "1"}, "b" => "2", "id" => "1")
  end

  it "are parsed by the body's type, however it is written" do
    types = ["application/json", "application/x-www-form-urlencoded", "Application/JSON; charset=utf-8", "text/plain", "", "a/", nil]
    slow = ActionDispatch::Request.instance_method(:_roundhouse_stock_content_mime_type)
    share = expect_same_outcomes(types, slow:) do |type|
      request = ActionDispatch::Request.new({"CONTENT_TYPE" => type}.compact)
      [Array.new(2) { request.content_mime_type&.to_s }, request.env.keys]
    end
    expect(share).to eq 2.fdiv(types.size)
  end

  it "come from a subclass's own readers" do
    env = Rack::MockRequest.env_for("/").merge("action_dispatch.request.path_parameters" => {id: "1"})
    scoped = Class.new(ActionDispatch::Request) { def path_parameters = super.merge(tenant: "a") }
    expect(kept { scoped.new(env.dup).parameters }).to eq("id" => "1", "tenant" => "a")
  end

  it "come from the app's own builder", if: defined?(ActionDispatch::ParamBuilder) do
    seeding = Class.new(ActionDispatch::ParamBuilder) { def from_pairs(...) = super.merge(seed: "a") }
    ActionDispatch::ParamBuilder.with(default: seeding.new(100)) { expect(kept { gathered("/", "GET", nil, nil) }).to include("seed") }
  end

  it "are Rails', and leave the env as Rails does, for each kind of body and query" do
    bodies = [[nil, nil], ["", "application/json"], ["a=1", "text/plain"]] +
      ["a[b]=1&id=2", "a=1&a[b]=2", "a=%FF"].product(["application/x-www-form-urlencoded"]) + ['{"a":{"b":[1,null]}}', "[1]", "{"].product(["application/json"])
    ["/", "/?a=3&c[]=4", "/?a=%FF"].product(%w[GET POST PATCH], bodies, [{id: "1"}, {id: 1}]) do |url, method, (body, type), path|
      expect_same_outcome { gathered(url, method, body, type, path) }
    end
  end
end
