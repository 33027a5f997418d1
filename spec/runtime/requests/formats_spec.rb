# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "formats" do
  include RequestLanes

  let(:browser) { "text/html,application/xml;q=0.9,*/*;q=0.8" }
  let(:routes) do
    routes_to do
      def choose
        respond_to do |format|
          format.html { render plain: "html #{formats}" }
          format.json { render json: formats }
          format.js { head :ok }
          format.any { head :accepted } if params[:any]
        end
      end
    end
  end

  it "are found in a few steps for a browser's page, a named format and a list of types" do
    skipping = /Accessors#formats=/
    expect(same_exchange(routes, "/choose", "HTTP_ACCEPT" => browser, :skipping => skipping).body).to eq "html [:html]"
    expect(same_exchange(routes, "/choose?format=json", skipping:).body).to eq '["json"]'
    expect(same_exchange(routes, "/choose", "HTTP_ACCEPT" => "application/json, text/html", :skipping => skipping).body).to eq '["json"]'
  end

  it "are read from a request without Rails' checks of its parameters and header" do
    found = [["/", browser], ["/?format=json", nil], ["/", "application/json, text/html"]].map do |url, accept|
      lowered(skipping: /#params_readable/) { ActionDispatch::Request.new(env_for(url).merge({"HTTP_ACCEPT" => accept}.compact)).tap(&:parameters).formats.map(&:symbol) }
    end
    expect(found).to eq [%i[html], %i[json], %i[json html]]
  end

  it "pass over the Accept header where the app says so" do
    page = ActionDispatch::Request.with(ignore_accept_header: true) { same_exchange(routes, "/choose", "HTTP_ACCEPT" => "application/json") }
    expect(page.body).to eq "html [:html]"
  end

  it "are Rails' for any path, Accept header and kind of request" do
    random = Random.new(1)
    paths = %w[/choose /choose /choose.json /choose.js /choose.csv /choose.what /choose/1.5 /choose?format= /choose?format[]=json /choose?format=%ff /choose?any=1]
    accepts = [nil, "", " ", "*/*", browser, "*/*, text/html", "application/json,*/*", "application/json, */*", "application/json", "text/csv", "é,*/*", "a,b",
      "a/b", "text/*", "/", " text/html;q=0.1, a/b, application/json"]
    requests = Array.new(120) do
      headers = {"HTTP_ACCEPT" => accepts.sample(random:), "HTTP_X_REQUESTED_WITH" => [nil, nil, "XMLHttpRequest", "app"].sample(random:)}
      [paths.sample(random:), headers.merge("action_dispatch.original_path" => [nil, nil, "/old.json"].sample(random:)).compact]
    end
    expect(same_exchanges(routes, requests).map(&:status).uniq).to include(200, nil)
  end

  it "follow a request that overrides a step" do
    phone = Class.new(ActionDispatch::Request) { def xhr? = true }
    expect(kept { phone.new(env_for("/")).tap(&:parameters).formats }).to eq [Mime[:js]]
    deaf = Class.new(ActionDispatch::Request) { private def use_accept_header = nil }
    expect(kept { deaf.new(env_for("/").merge("HTTP_ACCEPT" => "application/json")).tap(&:parameters).formats }).to eq [Mime[:html]]
  end

  it "reach the lookup context as Rails sets them" do
    [[:json], [:js], [:what], ["*/*"], %i[js js], %i[js json js], [], nil].each do |formats|
      kept_formats = -> { ActionView::LookupContext.new([]).tap { |context| context.formats = formats }.then { |context| [context.formats, context.html_fallback_for_js] } }
      expect_same_outcome(&kept_formats)
    end
  end

  it "compare as Rails' do" do
    types = [*Mime::SET.first(4), Mime::ALL, Mime::Type.new("a/b"), Mime::Type.new("*/*", :every), Mime::Type.new("a/b", :ab, ["*/*"]), Mime[:html].dup]
    pairs = types.product(types + [:html, :ab, "text/html", "application/xhtml+xml", nil, false, 1])
    expect(expect_same_outcomes(pairs, slow: Mime::Type.instance_method(:"_roundhouse_stock_==")) { |one, other| one == other }).to be > 0.6
    expect(kept { [:html, :jpg, :what, "json", nil].map { |name| Mime[name]&.symbol } }).to eq [:html, :jpeg, nil, :json, nil]
  end
end
