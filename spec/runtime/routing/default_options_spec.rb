# frozen_string_literal: true

require_relative "url_examples"
require_relative "url_lanes"

RSpec.describe "default_url_options" do
  extend UrlExamples
  include UrlLanes

  let(:routes) { Rails.application.routes }
  let(:helpers) { routes.url_helpers }

  describe "in a controller" do
    generates "article_path(1), guide_path(1), url_for(action: :new)", "/articles/1?locale=de /de/guides/1 /articles/new?locale=de", "from a method",
      controller: proc { define_method(:default_url_options) { {locale: "de"} } }
    generates "article_url(1), article_path(1, trailing_slash: false)", "https://example.org/articles/1/ /articles/1", "from the class attribute",
      controller: proc { self.default_url_options = {protocol: "https", trailing_slash: true} }
    generates "article_path(1), controller.instance_variable_set(:@language, 'de') && article_path(1)", "/articles/1?locale=en /articles/1?locale=en",
      "since url_options is memoised", controller: proc { define_method(:default_url_options) { {locale: @language || "en"} } }

    it "is asked as often as Rails asks it" do
      counting = proc { define_method(:default_url_options) { {locale: "de"}.tap { @asked = @asked.to_i + 1 } } }
      expect(url_scene("article_path(1), article_path(2), controller.instance_variable_get(:@asked)", controller: counting))
        .to match_stock.with_body("/articles/1?locale=de /articles/2?locale=de 3").fast(:urls)
    end
  end

  describe "on the route set" do
    it "yields to the request's host" do
      routes.with(default_url_options: {host: "other.test", v: 2}) do
        expect(url_scene("article_url(1)")).to match_stock.with_body("http://example.org/articles/1?v=2").fast(:urls)
      end
    end

    it "is seen when it changes in place" do
      routes.with(default_url_options: {host: +"a.test"}) do
        expect_urls("http://a.test/articles/1") { helpers.article_url(1) }
        routes.default_url_options[:host].replace("b.test")
        expect_urls("http://b.test/articles/1") { helpers.article_url(1) }
      end
    end

    it "can be set through the application" do
      Rails.application.with(default_url_options: {host: "a.test", port: 81}) do
        expect_urls("http://a.test:81/articles/1") { helpers.url_for(Article.find(1)) }
      end
    end

    it "can be an engine's own" do
      Shop::Engine.routes.with(default_url_options: {host: "shop.test", currency: "EUR"}) do
        expect_urls("http://shop.test/shop/products/1?currency=EUR") { Shop::Engine.routes.url_helpers.product_url(1) }
      end
    end

    it "follows force_ssl" do
      expect_urls("http://a.test/") { helpers.root_url(host: "a.test") }
      ActionDispatch::Http::URL.with(secure_protocol: true) { expect_urls("https://a.test/") { helpers.root_url(host: "a.test") } }
    end
  end

  describe "elsewhere" do
    it "gives a mailer its host" do
      expect_urls("http://example.com/articles/1") { CommentMailer.posted(Comment.find(1)).body.to_s[/href="(.*?)"/, 1] }
    end

    it "serves a class that includes the helpers" do
      links = Class.new.include(helpers).tap { |klass| klass.default_url_options = {host: "job.test"} }.new
      expect_urls("http://job.test/articles/1") { links.article_url(1) }
    end

    it "is not needed for a path from Rails.application.routes.url_helpers" do
      expect_urls(%w[/articles/1 /articles/1?a=1]) { [helpers.article_path(1), helpers.polymorphic_path(Article.find(1), a: 1)] }
      with_relative_url_root("/app") { expect_urls("/app/articles/1") { helpers.article_path(1) } }
    end

    it "is needed for a URL" do
      missing_host = -> { expect { helpers.article_url(1) }.to raise_error(ArgumentError, /Missing host to link to/) }
      Roundhouse.stock(&missing_host)
      missing_host.call
    end
  end
end
