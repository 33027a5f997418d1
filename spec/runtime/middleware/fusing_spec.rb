# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "fused middleware" do
  include RequestLanes

  let(:fused) { [/ActionDispatch::RemoteIp#call/, /ActionDispatch::Cookies#call/, /Rails::Rack::Logger#call_app/] }
  let(:routes) do
    file = File.join(public_folder, "robots.txt")
    routes_to do
      skip_forgery_protection
      def hello = render(plain: "hello #{request.request_method} #{request.remote_ip}")

      def count = render(plain: (session[:count] = session[:count].to_i + 1).to_s)

      def nothing = head(:no_content)

      def broken = raise("broken")

      def missing = raise(ActiveRecord::RecordNotFound)

      def leave = throw(:warden)

      def guarded
        request.content_security_policy = ActionDispatch::ContentSecurityPolicy.new { |policy| policy.default_src :self }
        request.permissions_policy = ActionDispatch::PermissionsPolicy.new { |policy| policy.camera :none }
        render plain: "guarded"
      end

      define_method(:download) { send_file(file) }
    end
  end
  let(:app) { stack(routes) }

  # Notes the env's keys, as another gem's middleware would see them.
  let(:onlooker) do
    Struct.new(:app) do
      def call(env)
        keys = env.keys
        (catch(:warden) { app.call(env) } || [401, {}, ["sign in"]]).tap { env["onlooker.#{env.size}"] = keys }
      end
    end
  end

  it "answers and logs as Rails does" do
    page = same_exchange(app, "/hello?a=1&password=x", skipping: fused)
    expect(page).to have_attributes(status: 200, body: "hello GET 203.0.113.9")
    expect(page.log.join).to match(/\[\h{8}-.*Started GET "\/hello\?a=1.*Processing by ProbesController#hello.*Completed 200 OK/m)
  end

  it "serves files, error pages, policies, and responses without a body" do
    paths = %w[/robots.txt /download /nothing /broken /missing /nowhere /guarded /up]
    expect(paths.map { |path| same_exchange(app, path).status }).to eq [200, 200, 204, 500, 404, 404, 200, 404]
    expect(header(same_exchange(app, "/guarded", skipping: fused), "content-security-policy")).to eq "default-src 'self'"
  end

  it "fuses Rack's own middleware too" do
    racks = %w[Sendfile Head ConditionalGet TempfileReaper].map { |name| /Rack::#{name}#call/ } + [/Rack::ETag#etag_status/]
    expect(header(same_exchange(app, "/hello", skipping: racks), "etag")).to start_with 'W/"'
  end

  it "answers HEAD, a conditional GET and an overridden POST" do
    etag = header(same_exchange(app, "/hello"), "etag")
    expect(same_exchange(app, "/hello", "HTTP_IF_NONE_MATCH" => etag, :skipping => fused)).to have_attributes(status: 304, body: "")
    expect(same_exchange(app, "/hello", method: "HEAD", skipping: fused).body).to eq ""
    expect(same_exchange(app, "/hello", method: "POST", input: "_method=patch", skipping: [*fused, /MethodOverride#call/]).body).to start_with "hello PATCH"
  end

  it "carries a session from one request to the next" do
    cookie = header(same_exchange(app, "/count", skipping: fused), "set-cookie")
    expect(cookie).to match(/; secure/)
    expect(same_exchange(app, "/count", "HTTP_COOKIE" => cookie[/[^;]*/], :skipping => fused).body).to eq "2"
  end

  it "shows any other middleware the same env, wherever it stands" do
    [0, 3, 6, 10, 12, 15, 18].each do |position|
      app = stack(routes) { |stack| stack.insert(position, onlooker) }
      expect(same_exchange(app, "/count", skipping: fused.first(1)).env.map(&:first)).to include(/onlooker/)
      expect(same_exchange(app, "/leave").status).to eq 401
    end
  end

  it "completes the executor once, through the server's hook where Rails does" do
    [{}, {"rack.response_finished" => []}].product(%w[/hello /broken]) do |settings, path|
      completions = lambda do
        env = env_for(path, **settings.deep_dup, "action_dispatch.show_exceptions" => :none)
        executor = Class.new(ActiveSupport::Executor) { to_complete { (env["completed"] ||= []) << true } }
        exchange(ActionDispatch::Executor.new(routes, executor), env)
        [env["completed"].to_a.size, env["rack.response_finished"]&.each(&:call) && env["completed"].size]
      end
      expect(kept(&completions).compact.last).to eq 1
    end
  end

  it "follows a middleware that is changed, extended or patched after the first request" do
    app = ActionDispatch::AssumeSSL.new(inner = ActionDispatch::RequestId.new(->(_) { [200, {}, ["first"]] }, header: "X-Request-Id"))
    expect(exchange(app, env_for("/")).body).to eq "first"

    inner.instance_variable_set(:@app, ->(_) { [200, {}, ["second"]] })
    expect(exchange(app, env_for("/")).body).to eq "second"

    inner.extend(Module.new { def call(_) = [200, {}, ["third"]] })
    expect(exchange(app, env_for("/")).body).to eq "third"
  end

  it "serves a frozen stack" do
    expect(same_exchange(ActionDispatch::AssumeSSL.new(routes).freeze, "/hello").status).to eq 200
  end

  it "matches Rails for generated paths, headers and cookies" do
    random = Random.new(7)
    pick = ->(*choices) { choices.sample(random:) }
    cookie = header(same_exchange(app, "/count"), "set-cookie")[/[^;]*/]
    headers = {
      "HTTP_ACCEPT" => ["*/*", "text/html", "application/json", "text/html, */*", "\xFF".b, "a/b;q=x", ""],
      "HTTP_ACCEPT_ENCODING" => ["gzip, br", "", "gzip;q=0", "\xFF".b, ",,"],
      "HTTP_COOKIE" => [cookie, cookie.chop, cookie.swapcase, "a=1; #{cookie}; a=2", "a", "=;;", "a=%zz", "é=é".b, " #{cookie}", "_session=--"],
      "HTTP_X_FORWARDED_FOR" => ["198.51.100.1", "10.0.0.1, 198.51.100.2", "::1", "nonsense"], "HTTP_CLIENT_IP" => ["198.51.100.1"],
      "HTTP_FORWARDED" => ["for=198.51.100.3"], "REMOTE_ADDR" => ["127.0.0.1", "::1", "", "01.2.3.4"],
      "HTTP_X_REQUEST_ID" => ["abc", "a b<c>", "", "x" * 300], "HTTP_IF_NONE_MATCH" => ["*", 'W/"x"'], "HTTPS" => ["off"],
      "HTTP_X_HTTP_METHOD_OVERRIDE" => %w[PUT BREW], "CONTENT_TYPE" => ["application/json", "text/plain", "("], "SCRIPT_NAME" => ["/app"]
    }
    requests = Array.new(300) do
      path = pick.call("/hello", "/count", "/count/1.json", "//hello/", "/hello/%ff", "/hello/a+b%2Fc", "/robots.txt", "/../secret.txt", "/", "/é".b)
      query = pick.call("", "", "?a=1", "?a[]=1&a[b]=2", "?format=json", "?%ff=1", "?id=2;b")
      chosen = headers.to_a.sample(random.rand(4), random:).to_h { |name, values| [name, pick.call(*values)] }
      [path + query, {method: pick.call("GET", "GET", "GET", "HEAD", "POST", "BREW"), **chosen}]
    end
    expect(same_exchanges(app, requests).map(&:status)).to include(200, 400, 404, 405)
  end
end
