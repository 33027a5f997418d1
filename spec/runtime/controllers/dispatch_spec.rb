# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "dispatch" do
  include RequestLanes

  it "renders the app's pages, formats and redirects as Rails does" do
    id = Article.first.id
    skipping = [/#_normalize_render/, /TemplateRenderer#determine_template/, /HashWithIndifferentAccess#merge\z/, /#handle_no_content!/]
    %W[/articles /articles/#{id} /articles/new /articles.json /articles/#{id}.json?a[]=1].each do |path|
      expect(same_exchange(Rails.application, path, skipping:).status).to eq 200
    end
    expect(same_exchange(Rails.application, "/articles", "HTTP_ACCEPT" => "application/json").body).to start_with "[{"
    expect(same_exchange(Rails.application, "/articles.csv").status).to eq 406
  end

  it "leaves `render` to Rails for a variant, and for a controller that overrides one of its steps" do
    files = {"scenes/show.html.erb" => "wide", "scenes/show.html+phone.erb" => "narrow"}
    expect(scene(files:)).to match_stock.with_body("wide").skipping(/#_normalize_render/)
    expect(scene(files:, controller: proc { before_action { request.variant = :phone } })).to match_stock.with_body("narrow").on_stock_rails
    expect(scene(files:, controller: proc { def render_to_body(*) = super.upcase })).to match_stock.with_body("WIDE").on_stock_rails
  end

  it "hands the view the controller's variables, and no others" do
    expect(scene("<%= assigns.keys.grep_v(/marked/).join(' ') %>", assigns: {b: 1, a: 2})).to match_stock.with_body("b a").skipping(/#_normalize_render/)
  end

  it "keeps caching headers and bodiless statuses" do
    routes = routes_to do
      def fresh = fresh_when(etag: "a", public: true).then { render(plain: "a") unless performed? }

      def lasting = expires_in(60).then { render plain: "a" }

      def empty = head(:no_content)

      def untyped = self.response_body = "a"
    end
    pages = %w[/fresh /lasting /empty /untyped].map { |path| same_exchange(routes, path) }
    expect(pages.map { |page| [header(page, "cache-control"), header(page, "content-type")] }).to match [
      [/public/, /plain/], [/max-age=60/, /plain/], [nil, nil], [nil, /html/]
    ]
  end

  it "reads a setting from the nearest class that has it, as it changes" do
    parent = Class.new(ActionController::Base)
    child = Class.new(parent)
    read = -> { [child.config.asset_host, child.new.config.inheritable_copy.asset_host, ActiveSupport::InheritableOptions.new({asset_host: "h"}).asset_host] }
    expect(kept(&read)).to eq [nil, nil, "h"]
    parent.config.asset_host = "parent"
    expect(kept(&read)).to eq %w[parent parent h]
    child.config.asset_host = nil
    expect(kept(&read)).to eq [nil, nil, "h"]
    expect(lowered(skipping: /OrderedOptions#method_missing/) { ActiveSupport::InheritableOptions.new(parent.config).asset_host }).to eq "parent"
  end

  it "hides filtered parameters from the log" do
    routes = routes_to { def show = head(:ok) }
    log = same_exchange(routes, "/show/1?password=a&name=b&card.code=c", "action_dispatch.parameter_filter" => [:password, "card.code"]).log.join
    expect(log.scan("[FILTERED]").size).to eq 2
    expect(lowered(skipping: /ParameterFilter#value_for_key/) { ActionDispatch::Request.new(env_for("/?token=a&b=c", "action_dispatch.parameter_filter" => [:token])).filtered_parameters })
      .to eq("token" => "[FILTERED]", "b" => "c")
  end
end
