# frozen_string_literal: true

require "support/lanes"

RSpec.describe "a route that merges no options" do
  # Notes the order in which it is asked.
  let(:segment) { Struct.new(:text, :log) { def to_param = text.tap { log << text } } }

  def urls(calls, **) = scene(calls.map { |call| "<%= probe((#{call} rescue $!.message)) %>" }.join("\n"), **)

  it "writes formats and anchors, and fails as Rails does" do
    calls = ["nil", "''", "' '", "'é/?'", "'a'.html_safe", '"\xFF"', "1"].product(["", ", format: :json", ", format: 'a b'", ", anchor: 'é #'", ", anchor: nil", ", only_path: true"])
      .flat_map { |id, options| ["article_path(#{id}#{options})", "article_comment_path(2, #{id}#{options})", "article_url(#{id}#{options})"] }
    expect(urls(calls)).to match_stock.with_body(%r{"/articles/2/comments/1.json"}).on_stock_rails
    expect(urls(["article_path(1, format: :json, anchor: 'top')", "articles_path(format: 'csv')", "article_path(1)"]))
      .to match_stock.with_body(%r{/articles/1.json#top.*/articles.csv}m).skipping(/#handle_positional_args/, /RoutingUrlFor#url_options/)
  end

  it "asks for the segments in Rails' order" do
    page = scene("<%= article_comment_path(@first, @second, format: :json) %> <%= @first.log.join %>", path: "/articles/1", assigns: -> {
      log = []
      {first: segment.new("a", log), second: segment.new("b", log)}
    })
    expect(page).to match_stock.with_body("/articles/a/comments/b.json ba").skipping(/RoutingUrlFor#url_options/)
  end

  it "fails as Rails does where the view may not ask its controller" do
    hiding = proc { private def optimize_routes_generation? = true }
    expect(scene("<%= article_path(1) %>", controller: hiding)).to match_stock.raising(NoMethodError, /private method .optimize_routes_generation/).on_stock_rails
  end

  it "does not ask a controller that keeps its routes to itself" do
    hiding = proc { private def _routes = super }
    helpers = proc { def _routes = Rails.application.routes }
    expect(scene("<%= article_path(1, anchor: 'a') %>", controller: hiding, helpers:)).to match_stock.with_body("/articles/1#a").on_stock_rails
  end

  it "sees a script name, default options and overrides" do
    calls = ["article_url(1, format: :json)", "article_path(1)", "(request.script_name = '/late'; article_path(1))", "article_path(1, anchor: 'a')"]
    expect(urls(calls)).to match_stock.with_body(%r{"/articles/1".*"/late/articles/1".*"/late/articles/1#a"}m).on_stock_rails
    expect(urls(calls, controller: proc { def default_url_options = {host: "other.org"} })).to match_stock.with_body(%r{//other.org/}).on_stock_rails
    expect(urls(calls, controller: proc { def default_url_options = {a: 1} })).to match_stock.with_body(/json\?a=1/).on_stock_rails
    expect(urls(calls, controller: proc { def url_options = super.merge(port: 81) })).to match_stock.with_body(/:81/).on_stock_rails
    expect(urls(calls, helpers: proc { def url_options = super.merge(port: 82) })).to match_stock.with_body(/:82/).on_stock_rails
  end
end
