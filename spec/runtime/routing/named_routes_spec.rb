# frozen_string_literal: true

require_relative "url_examples"

RSpec.describe "named route helpers" do
  extend UrlExamples

  no_route = ActionController::UrlGenerationError
  formatter = /Journey::Formatter#generate/

  describe "with positional arguments" do
    generates "article_path(@article), article_comment_path(@article, @comment), root_path", "/articles/1 /articles/1/comments/2 /"
    generates "article_path('a/b c+d')", "/articles/a%2Fb%20c+d"
    generates "article_path('café?#%')", "/articles/caf%C3%A9%3F%23%25"
    generates "article_path(1, 2)", "/articles/1.2"
    generates "article_path([1, 2]), article_path(' ')", "/articles/1%2F2 /articles/%20"
    generates "probe(article_path('<'.html_safe))", 'String(UTF-8) "/articles/%3C"'
    generates "article_path(1) << 'x', article_path(1), article_url(1) << 'x', article_url(1)",
      "/articles/1x /articles/1 http://example.org/articles/1x http://example.org/articles/1"
    leaves_to_rails "article_path('é'.encode('ISO-8859-1'))", "/articles/%E9"

    ["nil", "''"].each do |blank|
      it "raises for #{blank}" do
        expect(url_scene("article_path(1), article_path(#{blank})")).to match_stock.raising(no_route, /missing required keys: \[:id\]/).fast(:urls)
      end
    end
  end

  describe "with options" do
    generates "articles_path(z: 'a b', a: 1, none: nil, m: '&é')", "/articles?a=1&m=%26%C3%A9&z=a+b"
    generates "articles_path(ids: [2, 1], q: {b: true, a: [{y: 1, x: 2}]}, none: [])",
      "/articles?ids%5B%5D=2&ids%5B%5D=1&q%5Ba%5D%5B%5D%5By%5D=1&q%5Ba%5D%5B%5D%5Bx%5D=2&q%5Bb%5D=true"
    generates "articles_path(b: [nil])", (Rails.version >= "8.1") ? "/articles?b%5B%5D" : "/articles?b%5B%5D="
    generates "articles_path(by: @article, on: Date.new(2024, 1, 2))", "/articles?by=1&on=2024-01-02"
    generates "article_path(id: 3, anchor: 'a b')", "/articles/3#a%20b"
    generates "article_path(1, params: {id: 2, host: 'h'}, a: 1), articles_path(params: 'x')", "/articles/1?a=1&host=h&id=2 /articles?params=x"
    generates "article_path(1, trailing_slash: true, a: 1), root_path(trailing_slash: true)", "/articles/1/?a=1 /"
    generates "article_path(1, trailing_slash: true, format: :json)", "/articles/1.json"
    generates "articles_path(params.permit(:page))", "/articles?page=2", path: "/articles?page=2&other=3"
    generates "articles_path({page: 2}.freeze)", "/articles?page=2"
    leaves_to_rails "guide_path(id: 1, path_params: {locale: 'de', unused: 1})", "/de/guides/1"

    it "raises for parameters that are not permitted" do
      expect(url_scene("articles_path, articles_path(params)")).to match_stock.raising(ActionController::UnfilteredParameters).fast(:urls)
    end
  end

  describe "recall" do
    generates "edit_article_path", "/articles/7/edit", "while serving /articles/7", path: "/articles/7"
    generates "article_path(1), article_path", "/articles/1 /articles/7", "whatever the current format", path: "/articles/7.html"
    generates "archive_path, archive_path(month: 2)", "/archive /archive/2024/2", path: "/archive/2024/1"
    refuses "edit_article_path", no_route, /missing required keys: \[:id\]/, skipping: formatter
  end

  describe "optional and default segments" do
    generates "archive_path, archive_path(2024), archive_path(2024, 5), archive_path(month: 5)", "/archive /archive/2024 /archive/2024/5 /archive"
    generates "pages_path, pages_path(1), pages_path(2), pages_path(page: 1, format: :json)", "/pages /pages /pages/2 /pages/1.json"
    generates "feed_path, feed_path(format: :rss), feed_path(format: :atom)", "/feed /feed /feed.atom"
    generates "guide_path(id: 1), guide_path('de', 1), guide_path(1, locale: :en)", "/guides/1 /de/guides/1 /en/guides/1"
    generates "article_path(1, format: '')", "/articles/1"
  end

  describe "globs and constraints" do
    generates "file_path('a b/c.txt'), file_path(%w[a b])", "/files/a%20b/c.txt /files/a/b"
    generates "code_path('AB12')", "/codes/AB12"
    refuses "code_path('ab')", no_route, /possible unmatched constraints: \[:code\]/, skipping: formatter
    leaves_to_rails "help_url", "http://help.example.org/help"
    generates "help_url(a: 1)", "http://help.example.org/help?a=1"
  end

  describe "_url" do
    generates "article_url(@article, format: :json)", "http://example.org/articles/1.json"
    generates "article_url(1)", "https://other.test:8443/articles/1", env: {"HTTP_HOST" => "other.test:8443", "HTTPS" => "on"}
    generates "root_url(port: 81), root_url(protocol: 'https'), root_url(host: 'ftp://a.test', protocol: nil), root_url(protocol: false), root_url",
      "http://example.org:81/ https://example.org/ ftp://a.test/ //example.org/ http://example.org/"
    generates "root_url(subdomain: 'api'), root_url(only_path: true)", "http://api.example.org/ /"
    leaves_to_rails "root_url(user: 'me', password: 'a b')", "http://me:a+b@example.org/"
    refuses "root_url(host: nil)", ArgumentError, /Missing host/, skipping: formatter
  end

  describe "under a script name" do
    generates "article_path(1), article_path(1, a: 1), article_url(1)", "/blog/articles/1 /blog/articles/1?a=1 http://example.org/blog/articles/1",
      env: {"SCRIPT_NAME" => "/blog"}
    generates "article_path(1, script_name: '/other/')", "/other/articles/1"
  end

  describe "direct" do
    generates "manual_url(page: 'a'), manual_path(page: 'a'), discussion_path(@article)", "https://manual.example.com/a /a /articles/1#comments"
  end

  describe "the app's own code" do
    generates "article_path(1), url_for(@article), url_for([@article])", "/articles/1?via=app /articles/1?via=app /articles/1?via=app", "when it overrides the helper",
      helpers: proc { define_method(:article_path) { |article, _options = nil| super(article, via: "app") } }
    generates "article_path(@article.tap { |article| def article.to_param = title })", "/articles/Routing%20from%20the%20outside%20in"
    generates "article_path(1), article_url(1)", "/app/articles/1 http://own.test/app/articles/1", "when it overrides url_options",
      controller: proc { define_method(:url_options) { super().merge(host: "own.test", script_name: "/app") } }

    counter = "(n = 0; counter = Object.new; counter.define_singleton_method(:to_param) { (n += 1).to_s.html_safe })"
    leaves_to_rails "#{counter} && article_path(counter), article_path(counter, a: 1), n", "/articles/1 /articles/2?a=1 2"

    it "runs once for a URL that cannot be made" do
      ruby = "#{counter} && (code_path(counter) rescue n)"
      expect(url_scene(ruby)).to match_stock.with_body("1").skipping(formatter)
    end

    it "raises as Rails does when to_param gives a number" do
      expect(url_scene("article_path(1), article_path(Struct.new(:to_param).new(1))")).to match_stock.raising(NoMethodError, /empty\?/).fast(:urls)
    end
  end
end
