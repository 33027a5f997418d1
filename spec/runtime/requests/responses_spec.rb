# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "responses" do
  include RequestLanes

  def state(response) = [response.instance_variables, response.status, response.headers.to_a, response.cache_control, response.body, response.committed?]

  it "start as Rails' do" do
    expect(lowered(skipping: /#prepare_cache_control!/) { state(ActionDispatch::Response.create) }).to include(200)
    [[201], ["200"], [200, {"Cache-Control" => "public, max-age=1"}], [200, nil, "text"], [200, {}, %w[a b]]].each do |arguments|
      expect_same_outcome { state(ActionDispatch::Response.new(*arguments)) }
    end
    expect_same_outcome { state(ActionDispatch::Response.new { |response| response.status = 404 }) }
  end

  it "are committed as Rails' are, whatever their status, type and caching" do
    cases = [200, 204, 302, 304, 404].product([nil, "text/csv", "; charset=ascii"], [{}, {"ETag" => "a"}, {"Cache-Control" => "no-store"}], [{}, {public: true}])
    share = expect_same_outcomes(cases, slow: ActionDispatch::Response.instance_method(:_roundhouse_stock_before_committed)) do |status, type, headers, control|
      response = ActionDispatch::Response.new(status, headers.merge("Content-Type" => type).compact)
      response.cache_control.merge!(control)
      state(response.tap(&:commit!))
    end
    expect(share).to be > 0.15
  end

  it "take their first content type from a table, under an app's default charset" do
    original = ActionDispatch::Response.default_charset
    cases = [Encoding::UTF_8, Encoding::Shift_JIS, "ascii", nil].product(["text/html", "a/b; charset=X", Mime[:json], :json, :jpg, :jpeg, :what, nil])
    share = expect_same_outcomes(cases, slow: ActionDispatch::Response.instance_method(:_roundhouse_stock_content_type=)) do |charset, type|
      ActionDispatch::Response.default_charset = charset
      ActionDispatch::Response.new.tap { |response| response.content_type = type }.headers.to_a
    end
    expect(share).to be > 0.5
  ensure
    ActionDispatch::Response.default_charset = original
  end

  it "serve `head` and `render json:`" do
    routes = routes_to do
      def bare = head(:created, location: "/a", x_count: 1)

      def data = render(json: {a: 1}, status: :accepted)
    end
    pages = %w[/bare /data].map { |path| same_exchange(routes, path, skipping: [/#merge_and_normalize_cache_control!/]) }
    expect(pages.map { |page| [page.status, header(page, "content-type")] }).to eq [[201, "text/html"], [202, "application/json; charset=utf-8"]]
  end

  it "start from a subclass's own status and Cache-Control" do
    overrides = [proc { def _cache_control = "public" }, proc { define_method(:status=) { |status| super(status + 1) } }]
    overrides.each { |override| expect_same_outcome { state(Class.new(ActionDispatch::Response, &override).new) } }
  end

  it "take a body only once another thread has released their lock" do
    waiting = kept do
      response = ActionDispatch::Response.new
      writer, body = response.synchronize do
        thread = Thread.new { response.body = ["late"] }
        Thread.pass until thread.stop?
        [thread, response.body]
      end
      [body, writer.join && response.body]
    end
    expect(waiting).to eq ["", "late"]
  end
end
