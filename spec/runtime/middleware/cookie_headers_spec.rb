# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "a jar's cookies", unless: Roundhouse::RailsVersion.rack2? do
  include RequestLanes

  def answering
    endpoint = lambda do |env|
      ActionDispatch::Request.new(env).cookie_jar[:a] = "1"
      yield Rack::Headers["content-type" => "text/plain", "set-cookie" => "b=2"].freeze
    end
    ActionDispatch::MiddlewareStack.new { |stack| [ActionDispatch::Cookies, Rack::Head].each { |middleware| stack.use middleware } }.build(endpoint)
  end

  it "are added to a copy of the headers, with no `Rack::Response`" do
    page = same_exchange(answering { |headers| [200, headers, ["text"]] }, "/", skipping: [/Rack::Response#initialize/])
    expect(header(page, "set-cookie")).to start_with "b=2\na=1"
  end

  it "are written as Rack writes them, whatever their options" do
    random = Random.new(1)
    choices = {
      value: ["a b;é", "", nil, 1, %w[a b]], path: ["/a"], domain: ["example.org"], secure: [true], httponly: [true, nil], http_only: [true],
      same_site: [nil, :lax, :strict, :none, "Lax", :odd], partitioned: [true], max_age: [1], expires: [Time.utc(2030)]
    }
    app = ActionDispatch::Cookies.new(lambda do |env|
      ActionDispatch::Request.new(env).cookie_jar[env["name"]] = {value: "1", **env["options"]}
      [200, Rack::Headers.new, []]
    end)
    cases = Array.new(300) do
      options = choices.to_a.sample(random.rand(4), random:).to_h.transform_values { |values| values.sample(random:) }
      {"name" => [*["a", "_b.c"] * 4, "a b", ""].sample(random:), "options" => options, "HTTPS" => ["on", nil].sample(random:), "HTTP_HOST" => "example.org"}
    end
    expect(expect_same_outcomes(cases, slow: Rack::Utils.method(:set_cookie_header)) { |env| app.call(env.dup)[1].to_a }).to be > 0.3
  end

  it "are added by Rack to a response that it would change or refuse" do
    text = ["text"].tap { |body| body.define_singleton_method(:to_str) { join } }
    [[103, []], [204, ["text"]], ["200", []], [200, nil], [200, "text"], [200, text], [200, [], :extra]].each do |status, *rest|
      same_exchange(answering { |headers| [status, headers, *rest] }, "/")
    end
  end
end
