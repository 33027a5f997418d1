# frozen_string_literal: true

require_relative "url_examples"
require_relative "url_lanes"

RSpec.describe "URLs of mounted engines" do
  extend UrlExamples
  include UrlLanes

  describe "through a proxy" do
    generates "shop.product_path(@article), shop.product_url(1, 'page' => 2), main_app.root_path", "/shop/products/1 http://example.org/shop/products/1?page=2 /"
    generates "shop.product_path(1) << 'x', shop.product_path(1)", "/shop/products/1x /shop/products/1"
    generates "forum.topic_path(1, tenant: 'a b'), forum.topic_path(1, tenant: @article)", "/tenants/a%20b/forum/topics/1 /tenants/1/forum/topics/1"
    generates "shop.product_path(1), shop.product_path(1, script_name: '/x/y')", "/blog/shop/products/1 /blog/x/shop/products/1",
      env: {"SCRIPT_NAME" => "/blog", "ORIGINAL_SCRIPT_NAME" => "/blog"}
    generates "shop.url_for(controller: 'shop/products', action: :show, id: 1)", "http://example.org/shop/products/1"
    refuses "forum.topic_path(1)", ActionController::UrlGenerationError, /missing required keys: \[:tenant\]/, skipping: /Formatter#generate/

    it "raises for a helper that the engine lacks" do
      expect(url_scene("shop.product_path(1), shop.article_path(1)")).to match_stock.raising(NoMethodError, /article_path/).fast(:urls)
    end

    it "calls an override of the mount's own helper" do
      allow(Rails.application.routes.url_helpers).to receive(:shop_path).and_return(+"/store")
      expect(url_scene("shop.product_path(1)")).to match_stock.with_body("/store/products/1").fast(:urls)
    end
  end

  describe "inside the engine" do
    it "starts with the mount's path" do
      expect_page({get: "/shop/products/1"},
        "/shop/products/2 http://www.example.com/shop/products/2?page=3 /shop/products/1 /shop/products/4 /shop/products/5 /articles/6 /tenants/acme/forum/topics/7")
    end

    it "keeps the dynamic scope of the request" do
      expect_page({get: "/tenants/acme/forum/topics/1"},
        "/tenants/acme/forum/topics/2 http://www.example.com/tenants/acme/forum/topics/2?page=3 /tenants/acme/forum/topics/4 /tenants/other/forum/topics/5 /articles/6 /shop/products/7")
    end

    it "starts with SCRIPT_NAME" do
      expect_page({get: "/shop/products/1", headers: {"SCRIPT_NAME" => "/app"}},
        "/app/shop/products/2 http://www.example.com/app/shop/products/2?page=3 /app/shop/products/1 /app/shop/products/4 /app/shop/products/5 /app/articles/6 /app/tenants/acme/forum/topics/7")
    end
  end

  describe "outside a request" do
    def urls = [Shop::Engine.routes.url_helpers.product_path(1), Forum::Engine.routes.url_helpers.topic_path(2, tenant: "a")]

    it "asks the app where the engine is mounted" do
      expect_urls(%w[/shop/products/1 /tenants/a/forum/topics/2]) { urls }
    end

    it "starts with relative_url_root" do
      with_relative_url_root("/app") { expect_urls(%w[/app/shop/products/1 /app/tenants/a/forum/topics/2]) { urls } }
    end

    it "takes a dynamic scope from the app's default options" do
      Rails.application.routes.with(default_url_options: {tenant: "b"}) do
        expect_urls("/tenants/b/forum/topics/2") { Forum::Engine.routes.url_helpers.topic_path(2) }
      end
    end

    it "repeats Rails' mistake of putting the app's default options in the middle of the path" do
      Rails.application.routes.with(default_url_options: {locale: "de"}) do
        expect_urls("/shop?locale=de/products/1") { Shop::Engine.routes.url_helpers.product_path(1) }
      end
    end
  end
end
