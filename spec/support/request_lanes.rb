# frozen_string_literal: true

require "roundhouse/compare/patches"
require "roundhouse/compare/pins"
require "support/call_lanes"

# Sends one request down both lanes, with the same clock and random source, and compares all that comes of it.
module RequestLanes
  include CallLanes

  Exchange = Data.define(:status, :headers, :body, :env, :log, :error)
  NOW = Time.utc(2025, 1, 1).to_r

  # The app's middleware in production's order, around `endpoint`. The block may change the stack.
  def stack(endpoint)
    app = Rails.application
    ActionDispatch::MiddlewareStack.new do |stack|
      stack.use ActionDispatch::SSL, redirect: {}
      stack.use Rack::Sendfile, "X-Sendfile"
      stack.use ActionDispatch::Static, public_folder
      stack.use ActionDispatch::Executor, app.executor
      stack.use ActiveSupport::Cache::MemoryStore.new.extend(ActiveSupport::Cache::Strategy::LocalCache).middleware
      [Rack::Runtime, Rack::MethodOverride].each { |middleware| stack.use middleware }
      stack.use ActionDispatch::RequestId, header: "X-Request-Id"
      stack.use ActionDispatch::RemoteIp, true, nil
      stack.use Rails::Rack::SilenceRequest, path: "/up" if defined?(Rails::Rack::SilenceRequest)
      stack.use Rails::Rack::Logger, [:request_id]
      stack.use ActionDispatch::ShowExceptions, ActionDispatch::PublicExceptions.new(public_folder)
      [ActionDispatch::DebugExceptions, ActionDispatch::Callbacks, ActionDispatch::Cookies].each { |middleware| stack.use middleware }
      stack.use ActionDispatch::Session::CookieStore, key: "_session"
      [ActionDispatch::ContentSecurityPolicy::Middleware, ActionDispatch::PermissionsPolicy::Middleware].each { |middleware| stack.use middleware }
      [Rack::Head, Rack::ConditionalGet].each { |middleware| stack.use middleware }
      stack.use Rack::ETag, "no-cache"
      stack.use Rack::TempfileReaper
      yield stack if block_given?
    end.build(endpoint)
  end

  def public_folder
    @public_folder ||= File.join(Dir.mktmpdir("site", PlainApp::SCRATCH), "public").tap do |folder|
      FileUtils.mkdir_p(folder)
      {"robots.txt" => "none", "400.html" => "bad", "404.html" => "missing", "422.html" => "refused", "500.html" => "broken", "../secret.txt" => "secret"}
        .each { |name, text| File.write(File.join(folder, name), text) }
    end
  end

  # Routes to a controller that is made for the example, as `probes#ACTION`.
  def routes_to(base = ActionController::Base, &body)
    routes = ActionDispatch::Routing::RouteSet.new
    stub_const("ProbesController", Class.new(base) { include routes.url_helpers })
    ProbesController.class_eval(&body)
    routes.draw { ProbesController.action_methods.each { |action| match "/#{action}(/:id)", to: "probes##{action}", via: :all, as: action } }
    routes
  end

  def env_for(path, method: "GET", input: nil, **headers)
    settings = {"action_dispatch.show_exceptions" => :all, "action_dispatch.show_detailed_exceptions" => false, "REMOTE_ADDR" => "203.0.113.9"}
    path, query = path.split("?", 2)
    Rails.application.env_config.merge(Rack::MockRequest.env_for("https://example.org/", method:, input:), settings,
      {"PATH_INFO" => path.dup, "QUERY_STRING" => +query.to_s, "HTTP_HOST" => "example.org"}, headers)
  end

  # The exchange, once both lanes agree on it. With `skipping`, the warm lowered lane must avoid something that stock calls.
  def same_exchange(app, *request, skipping: nil, **options)
    serve = -> { exchange(app, env_for(*request, **options)) }
    expected = Roundhouse.stock { Array.new(2) { serve.call }.last }
    2.times { expect_equal_exchanges(serve.call, expected, request) }
    if skipping
      expect(Roundhouse.stock { calls_in(&serve) }).to include(*skipping)
      serve.call
      expect(calls_in(&serve).grep(Regexp.union(skipping))).to be_empty
    end
    expected
  end

  # For many requests, since switching lanes is slow. Each is the arguments of `env_for`.
  def same_exchanges(app, requests)
    # Pinned once, since each patch makes the linker check every path again.
    serve = -> { pinned { requests.map { |path, options| observe(app, env_for(path, **options.to_h)) } } }
    expected = Roundhouse.stock { Array.new(2) { serve.call }.last }
    serve.call.zip(expected, requests) { |actual, stock, request| expect_equal_exchanges(actual, stock, request) }
    expected
  end

  def exchange(app, env) = pinned { observe(app, env) }

  def header(exchange, name) = Array(exchange.headers.to_h[name]).join("\n").presence

  private

  def observe(app, env)
    status = headers = text = error = nil
    log = logging(env) do
      status, headers, body = app.call(env)
      text = body.to_enum.to_a.join
      body.close if body.respond_to?(:close)
    rescue => raised
      error = [raised.class, raised.message]
    end
    headers = headers&.to_h { |name, value| [name.downcase, name.casecmp?("x-runtime") ? "timed" : value] }&.to_a
    Exchange.new(status:, headers:, body: text, env: env.map { |key, value| [key, sketch(value)] }, log:, error:)
  end

  # The env is long, so its differences are shown first and alone.
  def expect_equal_exchanges(actual, stock, request)
    expect([request, actual.env - stock.env]).to eq([request, stock.env - actual.env])
    expect([request, actual.env.map(&:first)]).to eq([request, stock.env.map(&:first)])
    expect([request, actual.to_h.except(:env)]).to eq([request, stock.to_h.except(:env)])
  end

  def pinned
    Roundhouse::Compare::Patches.during do |patches|
      Roundhouse::Compare::Pins.new(now: NOW, seed: 1).install(patches)
      yield
    end
  end

  # At level info, with durations and the framework's frames left out.
  def logging(env)
    io = StringIO.new
    logger = ActiveSupport::BroadcastLogger.new(ActiveSupport::TaggedLogging.new(ActiveSupport::Logger.new(io, level: :info)))
    owners = [Rails, ActionController::Base, ActionView::Base, ActiveRecord::Base]
    saved = owners.map(&:logger)
    owners.each { |owner| owner.logger = logger }
    env["action_dispatch.logger"] = logger
    yield
    io.string.b.gsub(/\d+(\.\d)?ms/, "0ms").lines.grep_v(/:\d+:in /)
  ensure
    owners.zip(saved) { |owner, old| owner.logger = old }
  end

  def sketch(value)
    case value
    when String then [value.b, value.encoding]
    when Symbol, Integer, true, false, nil then value
    when Hash then [value.class, value.map { |key, item| [sketch(key), sketch(item)] }]
    when Array then value.map { |item| sketch(item) }
    else value.class.name
    end
  end
end
