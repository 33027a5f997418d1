# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "cookie sessions and the flash" do
  include RequestLanes

  let(:steps) do
    {
      read: -> { session[:a] }, write: -> { session[:a] = "1" }, blank: -> { session[:a] = nil }, id: -> { session.id.to_s }, exists: -> { session.exists? },
      reset: -> { reset_session && nil }, renew: -> { request.session_options[:renew] = true }, skip: -> { request.session_options[:skip] = true },
      lasting: -> { request.session_options[:expire_after] = 60 }, aged: -> { request.session_options[:max_age] = 60 },
      notice: -> { notice }, tell: -> { flash[:notice] = "Told" }, now: -> { flash.now[:alert] = "Now" }, keep: -> { flash.keep.to_hash },
      token: -> { form_authenticity_token }, cookie: -> { cookies[:b] = "2" }, forget: -> { cookies.delete(:c) }, large: -> { session[:b] = "b" * 4096 }
    }
  end
  let(:routes) do
    known = steps
    routes_to do
      define_method(:run) do
        results = params[:steps].to_s.split.map { |step| instance_exec(&known.fetch(step.to_sym)) }
        render plain: results.inspect, status: params.fetch(:status, 200)
      end
    end
  end
  let(:app) { stack(routes) }

  def cookie_after(steps) = header(exchange(app, env_for("/run?steps=#{steps}")), "set-cookie")[/[^;]+/]

  it "are read and written in fewer steps" do
    skipping = [/#session_exists\?/, /#write_session/, /#stringify_array/, /#catch_and_raise/, /Session#load!/, /Helpers#cookies/]
    skipping << /Rack::Response#finish/ unless Roundhouse::RailsVersion.rack2?
    page = same_exchange(app, "/run?steps=read+notice", "HTTP_COOKIE" => cookie_after("write"), :skipping => skipping)
    expect([page.body, header(page, "set-cookie")]).to match ['["1", nil]', start_with("_session=")]
  end

  it "are read and written by a symbol directly, once loaded" do
    session = ActionDispatch::Request::Session.new(nil, nil)
    session.instance_variable_set(:@loaded, true)
    flash = ActionDispatch::Flash::FlashHash.new("told" => "yes")
    read = -> { [session[:a] = 1, session[:a], session[:absent], session.instance_variable_get(:@delegate).keys, flash[:told], flash[:absent]] }
    expect(lowered(skipping: /Session#load_for/, &read)).to eq [1, 1, nil, ["a"], "yes", nil]
  end

  it "end as Rails' do, whatever an action does with them" do
    random = Random.new(1)
    cookies = [nil, cookie_after("write"), "#{cookie_after("tell")}; c=3", cookie_after("lasting+write"), cookie_after("write").sub("=", "=A")]
    requests = Array.new(150) do
      chosen = steps.keys.sample(random.rand(0..3), random:).join("+")
      ["/run?steps=#{chosen}&status=#{[200, 200, 204, 304].sample(random:)}", {"HTTP_COOKIE" => cookies.sample(random:)}.compact]
    end
    expect(same_exchanges(app, requests).map(&:body)).to include(/Told/, /"1"/)
  end

  it "keep a store's options and overrides" do
    stamped = Class.new(ActionDispatch::Session::CookieStore) { private def write_session(request, id, data, options) = super(request, id, data.merge("at" => 1), options) }
    hidden = Class.new(stamped.superclass) { private :stale_session_check! }
    stores = [[stamped, {}], [hidden, {}], *[{secure: true}, {same_site: :strict}, {expire_after: 2.weeks, domain: :all}].map { |options| [stamped.superclass, options] }]
    cookie = cookie_after("write")
    requests = %w[https http].product(%w[/run /run?steps=read /run?steps=write]).map { |scheme, path| [path, {"HTTPS" => nil, "rack.url_scheme" => scheme, "HTTP_COOKIE" => cookie}] }
    stores.each { |store, options| same_exchanges(ActionDispatch::Cookies.new(store.new(routes, options.merge(key: "_session"))), requests) }
  end
end
