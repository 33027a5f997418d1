# frozen_string_literal: true

require_relative "url_lanes"

RSpec.describe "URLs, when routing changes after link" do
  include UrlLanes

  let(:routes) { ActionDispatch::Routing::RouteSet.new.tap { |routes| routes.draw { get "old/:id", to: "posts#show", as: :post } } }

  def urls
    helpers = routes.url_helpers
    [helpers.post_path(1), helpers.post_path(1, a: 2), routes.path_for(controller: "posts", action: "show", id: 1)]
  end

  def mount_at(path)
    stub_const("ActionDispatch::Routing::RouteSet::MountedHelpers", Module.new)
    engine = Struct.new(:routes).new(routes)
    ActionDispatch::Routing::RouteSet.new.draw do
      mount ->(_env) {}, at: path, as: :blog
      define_generate_prefix(engine, "blog")
    end
  end

  before { expect_urls(%w[/old/1 /old/1?a=2 /old/1]) { urls } }

  it "follows routes that are drawn again" do
    routes.draw { get "new/:id", to: "posts#show", as: :post }
    expect_urls(%w[/new/1 /new/1?a=2 /new/1]) { urls }
  end

  it "follows the app's routes through a reload" do
    Rails.application.reload_routes!
    expect_page({get: "/shop/products/1"}, %r{\A/shop/products/2 .* /articles/6 })
    expect_urls("/shop/products/1") { Shop::Engine.routes.url_helpers.product_path(1) }
  end

  it "follows an engine that is mounted somewhere else" do
    %w[/first /second].each do |path|
      mount_at(path)
      expect_urls(["#{path}/old/1", "#{path}/old/1?a=2", "#{path}/old/1"]) { urls }
    end
  end

  it "calls an override of RouteSet#url_for, whose super is fast" do
    routes.define_singleton_method(:url_for) { |options, *rest| super(options.merge(via: "gem"), *rest) }
    expect_urls(%w[/old/1 /old/1?a=2&via=gem /old/1?via=gem]) { urls }
  end

  it "calls an override of find_script_name" do
    routes.define_singleton_method(:find_script_name) { |_options| "/gem" }
    expect([urls, Roundhouse.stock { urls }]).to all(eq(%w[/gem/old/1 /gem/old/1?a=2 /gem/old/1]))
  end

  context "with a pattern left by an earlier call" do
    def url = routes.url_helpers.post_path(1, format: :json)

    # Leaving the stock lane drops every pattern, so it comes last.
    it "follows a first mount, a second one and an override of find_script_name" do
      changes = [-> {}, -> { mount_at("/first") }, -> { mount_at("/second") }, -> { routes.define_singleton_method(:find_script_name) { |_| "/gem" } }]
      expect(changes.map { |change| change.call.then { url } }).to eq ["", "/first", "/second", "/gem"].map { |prefix| "#{prefix}/old/1.json" }
      expect(Roundhouse.stock { url }).to eq "/gem/old/1.json"
    end

    it "places the arguments of another route set's helper by that helper's segments" do
      other = ActionDispatch::Routing::RouteSet.new.tap { |set| set.draw { get "other/:slug", to: "posts#show", as: :post } }
      context = Struct.new(:_routes, :url_options).new(routes, {}).extend(other.named_routes.path_helpers_module)
      own = Struct.new(:_routes, :url_options).new(routes, {}).extend(routes.named_routes.path_helpers_module)
      calls = lambda do
        own.post_path(1, format: :json)
        expect { context.post_path(1, format: :json) }.to raise_error(ActionController::UrlGenerationError)
      end
      calls.call
      Roundhouse.stock(&calls)
    end
  end

  it "leaves an extended formatter to Rails" do
    routes.formatter.define_singleton_method(:generate) { |name, options, recall| super(name, options.merge(id: 9), recall) }
    expect([urls, Roundhouse.stock { urls }]).to all(eq(%w[/old/1 /old/9?a=2 /old/9]))
  end

  it "leaves an extended route to Rails" do
    routes.named_routes[:post].define_singleton_method(:format) { |parts| super(parts).upcase }
    expect([urls, Roundhouse.stock { urls }]).to all(eq(%w[/OLD/1 /OLD/1?a=2 /OLD/1]))
  end

  it "gives way to a patch of the escaping, and comes back when the patch goes" do
    RSpec::Mocks.with_temporary_scope do
      allow(ActionDispatch::Journey::Router::Utils).to receive(:escape_segment).and_return("x")
      expect(urls).to eq(%w[/old/x /old/x?a=2 /old/x])
    end
    expect_urls(%w[/old/1 /old/1?a=2 /old/1]) { urls }
  end
end
