# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "dispatch" do
  include RequestLanes

  it "renders the app's pages, formats and redirects as Rails does" do
    id = Article.first.id
    skipping = [/#_normalize_render/, /TemplateRenderer#determine_template/, /HashWithIndifferentAccess#merge\z/, /#handle_no_content!/,
      /Dispatcher#serve/, /Pattern#match\z/, /TemplateRenderer#resolve_layout/, /Response#status=/]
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

  it "renders through a view's own `in_rendering_context`, and a layout that a method names" do
    files = {"scenes/show.html.erb" => "page", "layouts/boxed.html.erb" => "[<%= yield %>]"}
    expect(scene(files:, controller: proc { layout -> { "boxed" } })).to match_stock.with_body("[page]").skipping(/#in_rendering_context/)
    expect(scene(files:, controller: proc { layout -> { "absent" } })).to match_stock.raising(ActionView::MissingTemplate).on_stock_rails
    bare = Module.new { def in_rendering_context(options) = super(options.merge!(layout: "layouts/boxed")) }
    expect(scene(files:, controller: proc { define_method(:view_context) { super().extend(bare) } })).to match_stock.with_body("[page]").on_stock_rails
  end

  it "finds a template by formats that the app has changed in place" do
    files = {"scenes/show.html.erb" => "page", "scenes/show.text.erb" => "text"}
    expect(scene(files:, controller: proc { def default_render = template_exists?("scenes/show", variants: []) && formats.unshift(:text) && super }))
      .to match_stock.with_body("text").skipping(/#_normalize_render/)
  end

  it "reaches an API controller, and one with middleware, encodings or a `dispatch` of its own" do
    show = proc { def show = render(plain: [params[:id].encoding, request.env["mark"]].join(" ")) }
    expect(same_exchange(routes_to(ActionController::API, &show), "/show/1", skipping: [/Dispatcher#serve/]).body).to eq "UTF-8 "
    marker = Struct.new(:app) { def call(env) = app.call(env.merge!("mark" => "used")) }
    changes = [proc { use marker }, proc { skip_parameter_encoding :show }, proc { def self.dispatch(name, request, *) = request.set_header("mark", "own").then { super } }]
    bodies = changes.map { |change| same_exchange(routes_to { [show, change].each { |part| class_eval(&part) } }, "/show/1").body }
    expect(bodies).to match ["UTF-8 used", /\A(ASCII-8BIT|BINARY)/, "UTF-8 own"]
  end

  it "fails as Rails does for a missing controller, a bad segment and a routing error" do
    routes = routes_to { def show = raise(ActionController::RoutingError, "gone") }
    routes.draw { [get("/show/:id", to: "probes#show"), get("/lost", to: "nowhere#show")] }
    expect(same_exchanges(routes, %w[/show/1 /show/%ff /lost]).map { |page| page.error.first }).to match [ActionController::RoutingError, ActionController::BadRequest, Class]
  end

  it "goes through a patch that arrives as the controller is loaded" do
    routes = routes_to { def show = head(:ok) }
    dispatcher = routes.routes.first.app
    ProbesController.define_singleton_method(:action_encoding_template) { |_| dispatcher.define_singleton_method(:dispatch) { |*| [418, {}, []] }.then { nil } }
    expect(exchange(routes, env_for("/show")).status).to eq 418
  end

  it "gives each response its own copy of the default headers, as they change" do
    defaults = {"X-One" => "1"}
    made = -> { ActionDispatch::Response.create.headers.then { |headers| headers.to_a.tap { headers["X-Mine"] = "a" } } }
    ActionDispatch::Response.with(default_headers: defaults) do
      expect(lowered(skipping: /Response#status=/, &made).size).to eq 1
      defaults["X-One"] = "2"
      expect(made.call.dig(0, 1)).to eq "2"
    end
  end

  it "makes a controller's response without merging the default headers" do
    made = -> { ActionController::Base.make_response!(:request).then { |response| [response.request, response.headers.to_a, response.headers["X-Mine"] = "a"] } }
    expect(lowered(skipping: /#merge_default_headers/, &made)[1]).to be_any
  end

  it "renders a template with a status, a layout and locals, and leaves the options as Rails does" do
    files = {"scenes/show.html.erb" => "show", "scenes/other.html.erb" => "other <%= local_assigns[:a] %>", "layouts/boxed.html.erb" => "[<%= yield %>]"}
    rendering = lambda do |*arguments|
      scene(files:, controller: proc do
        define_method(:default_render) do
          given = arguments.deep_dup
          render(*given)
          response.headers["x-options"] = given.grep(Hash).map { |options| options.transform_values { |value| (Proc === value) ? :proc : value } }.inspect
        end
      end)
    end
    {[:other] => "other ", ["scenes/other", {locals: {a: 1}, status: :created}] => "other 1", [{action: :other, layout: "boxed"}] => "[other ]",
     [{layout: false, status: 422}] => "show", [{template: "scenes/other", layout: nil}] => "other ", [{}] => "show"}.each do |arguments, body|
      expect(rendering.call(*arguments)).to match_stock.with_body(body).skipping(/#_normalize_render/)
    end
    expect(rendering.call(:other, {status: :unheard_of})).to match_stock.raising(ArgumentError).on_stock_rails
    expect(rendering.call(:other, {plain: "text"})).to match_stock.with_body("text").on_stock_rails
    expect(rendering.call({layout: 1})).to match_stock.raising(ArgumentError).on_stock_rails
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
