# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "the router" do
  include CallLanes

  let(:simulation) { /Simulator#memos/ }

  # Each route notes what it was given, and passes if the request's X-Pass names it.
  def endpoint(name)
    lambda do |env|
      request = ActionDispatch::Request.new(env)
      parameters = request.path_parameters.map { |key, value| [key, value, value.try(:encoding)] }
      env["seen"] << [name, parameters, env["SCRIPT_NAME"], env["PATH_INFO"], request.route_uri_pattern]
      [200, env["HTTP_X_PASS"].to_s.include?("<#{name}>") ? {ActionDispatch::Constants::X_CASCADE => "pass"} : {}, [name.to_s]]
    end
  end

  def draw(&) = ActionDispatch::Routing::RouteSet.new.tap { |routes| routes.draw(&) }

  def route(routes, path, method: "GET", **headers)
    env = Rack::MockRequest.env_for("http://example.org/", method:).merge("PATH_INFO" => path.dup, "seen" => [], **headers)
    status, _, body = routes.call(env)
    [status, body.to_enum.to_a.join, env["seen"], env.values_at("SCRIPT_NAME", "PATH_INFO", "action_dispatch.request.path_parameters"), env.keys]
  end

  it "tries routes in the order drawn, and goes on after a pass" do
    to = method(:endpoint)
    routes = draw do
      get "/posts/:id", to: to.call(:show)
      get "/posts/new", to: to.call(:new)
      mount to.call(:mounted) => "/posts"
      get "/*rest", to: to.call(:rest)
    end
    expect(kept { route(routes, "/posts/new", "HTTP_X_PASS" => "<show><new><mounted>") }[2].map(&:first)).to eq %i[show new mounted rest]
  end

  it "finds a route without Rails' simulator, and unescapes its segments" do
    to = method(:endpoint)
    routes = draw { get "/posts/:id", to: to.call(:show) }
    expect(lowered(skipping: simulation) { route(routes, "//posts/a+b%2fc.5/") }[2].dig(0, 1)).to eq [[:id, "a+b/c", Encoding::UTF_8], [:format, "5", Encoding::UTF_8]]
    expect(outcome { route(routes, "/posts/%ff") }).to eq(Roundhouse.stock { outcome { route(routes, "/posts/%ff") } }).and include(ActionController::BadRequest)
  end

  it "reads whole segments without the route's regexp, unless the app has left it another kind of hash" do
    to = method(:endpoint)
    routes = draw { get "/my-posts/:post_id/tags/:id", to: to.call(:show) }
    expect(lowered(skipping: /Pattern#match\z/) { route(routes, "/my-posts/1/tags/a-b.json") }[2].dig(0, 1).map { |pair| pair.first(2) })
      .to eq [[:post_id, "1"], [:id, "a-b"], [:format, "json"]]
    expect_same_outcome { route(routes, "/my-posts/1/tags/2", "action_dispatch.request.path_parameters" => {a: "b"}.with_indifferent_access) }
  end

  it "obeys a constraint that is added to a route in use" do
    to = method(:endpoint)
    routes = draw { get "/posts", to: to.call(:index) }
    expect(route(routes, "/posts").first).to eq 200
    routes.routes.first.constraints[:host] = "admin.example.org"
    expect(lowered(skipping: simulation) { route(routes, "/posts").first }).to eq 404
  end

  it "follows routes that are drawn again" do
    to = method(:endpoint)
    routes = draw { get "/old", to: to.call(:old) }
    expect(route(routes, "/old").first).to eq 200
    routes.draw { get "/new", to: to.call(:new) }
    expect(lowered(skipping: simulation) { %w[/old /new].map { |path| route(routes, path).first } }).to eq [404, 200]
  end

  it "tries no more routes among 2,000 than among 20" do
    to = method(:endpoint)
    steps = [20, 2000].map do |count|
      routes = draw { (count / 2).times { |n| [get("/r#{n}/:id", to: to.call(n)), mount(to.call(n) => "/m#{n}x", :as => "m#{n}")] } }
      route(routes, "/r7/1")
      calls = 0
      TracePoint.new(:call, :c_call) { calls += 1 }.enable(target_thread: Thread.current) { route(routes, "/r7/1") }
      calls
    end
    expect(steps.uniq.size).to eq 1
  end

  it "matches Rails for generated routes and paths" do
    random = Random.new(3)
    pick = ->(*choices) { choices.sample(random:) }
    to = method(:endpoint)
    shares = Array.new(25) do
      routes = draw do
        8.times do |n|
          pattern = Array.new(random.rand(1..3)) { |i| pick.call("/a", "/b", "/:p#{i}", "(/:o#{i})", "/a-:q#{i}", "/a.b", "(/a)", "/é") }.join
          pattern += "/*rest" if random.rand(8) == 0
          next mount(to.call(n) => pick.call("/a", "/b/a", "/", "/:tenant"), :as => "m#{n}") if random.rand(6) == 0

          constraints = pick.call({}, {}, {}, {p0: /\d+/}, {host: "example.org"}, {subdomain: "api"}, ->(request) { request.path.size.odd? })
          match pattern, to: (random.rand(9) == 0) ? redirect("/elsewhere") : to.call(n), via: pick.call(:get, :get, :all, %i[get post], :head, :propfind),
            constraints:, format: pick.call(nil, nil, false), defaults: pick.call({}, {o1: "d"}), as: nil
        end
      end
      requests = Array.new(40) do
        path = Array.new(random.rand(4)) { pick.call("/a", "/a", "/b", "/1", "/a-1", "/a.b", ".json", "/%C3%A9", "/a%20b", "/", "?", "/ab", "\n") }.join
        [path, pick.call("GET", "GET", "GET", "POST", "HEAD", "PROPFIND"), Array.new(4) { "<#{random.rand(8)}>" }.join]
      end
      slow = ActionDispatch::Journey::Router.instance_method(:_roundhouse_stock_serve)
      expect_same_outcomes(requests, slow:) { |path, method, pass| route(routes, path, :method => method, "HTTP_X_PASS" => pass) }
    end
    expect(shares.sum / shares.size).to be > 0.7
  end

  describe "a route's controller" do
    def controller_for(name) = ActionDispatch::Request.empty.controller_class_for(name)

    it "is looked up each time, and is missing as in Rails" do
      2.times do
        stub_const("Depot::BinsController", Class.new)
        expect(lowered(skipping: /String#camelize/) { controller_for("depot/bins") }).to be Depot::BinsController
      end
      %w[depot/lids nowhere/bins].each do |name|
        expect_same_outcome { controller_for(name) }
        expect { controller_for(name) }.to raise_error(ActionDispatch::MissingController)
      end
    end
  end
end
