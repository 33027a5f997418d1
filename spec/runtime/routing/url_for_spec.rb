# frozen_string_literal: true

require_relative "url_examples"

RSpec.describe "url_for" do
  extend UrlExamples

  describe "with a hash" do
    generates "url_for, url_for(action: :edit), url_for(action: :index), url_for(id: 8, page: 2)", "/articles/7 /articles/7/edit / /articles/8?page=2", path: "/articles/7"
    generates "url_for('controller' => 'comments', 'action' => 'destroy', 'article_id' => 1, 'id' => 2)", "/articles/1/comments/2"
    generates "url_for(controller: '/articles', action: 'new', only_path: false)", "http://example.org/articles/new"
    generates "url_for(controller: :articles, action: :new, host: 'a.test')", "http://a.test/articles/new"
    generates "url_for(use_route: :article, action: :show, id: 1)", "/articles/1"
    generates "url_for(params.permit(:page).merge(action: :new))", "/articles/new?page=2", path: "/articles?page=2&host=evil.test"
    refuses "url_for(action: :unknown)", ActionController::UrlGenerationError, /No route matches/, skipping: /Formatter#generate/

    it "raises for parameters that are not permitted" do
      expect(url_scene("url_for, url_for(params)")).to match_stock.raising(ActionController::UnfilteredParameters).fast(:urls)
    end
  end

  describe "with records" do
    bookmark = "Struct.new(:article_id) { include ActiveModel::Conversion; def model_name = ActiveModel::Name.new(self.class, nil, 'Bookmark') }.new(3)"

    generates "url_for(@article), url_for(Article.new), url_for(Article), url_for(:articles)", "/articles/1 /articles /articles /articles"
    generates "url_for([@article, @comment]), url_for([@article, Comment.new]), url_for([@article, Comment])",
      "/articles/1/comments/2 /articles/1/comments /articles/1/comments"
    generates "url_for([:edit, :admin, nil, @article]), url_for([:admin, @article, :comments, {page: 2}])", "/admin/articles/1/edit /admin/articles/1/comments?page=2"
    generates "new_polymorphic_path([:admin, Article]), polymorphic_url([@article], action: :edit, format: :json)",
      "/admin/articles/new http://example.org/articles/1/edit.json"
    generates "url_for(Struct.new(:to_model).new(@article)), polymorphic_path(id: @article, a: 1)", "/articles/1 /articles/1?a=1"
    generates "url_for([main_app, @article]), url_for([shop, :product, {id: 1}])", "/articles/1 /shop/products/1"

    it "asks `resolve` first" do
      expect(url_scene("url_for(#{bookmark}), polymorphic_url(#{bookmark}, a: 1)")).to match_stock.fast(:urls).with_body("/articles/3 http://example.org/articles/3?a=1")
    end

    it "raises for a String in an array" do
      expect(url_scene("url_for(['admin', @article])")).to match_stock.raising(ArgumentError, /use symbols/).on_stock_rails
    end

    it "raises for a record with no route" do
      expect(url_scene("url_for(@comment)")).to match_stock.raising(NoMethodError, /comment_path/).skipping(/HelperMethodBuilder#handle_model\z/)
    end

    it "asks a record what Rails asks it, in the same order" do
      spy = "(asked = []; %i[to_model model_name persisted? to_param].each { |name| @article.define_singleton_method(name) { asked << name; super() } })"
      ruby = "#{spy} && url_for(@article), asked.size, url_for([:admin, @article, Comment]), url_for([:edit, @article]), asked"
      expect(scene("<%== [#{ruby}].join(' ') %>", assigns: -> { {article: Article.find(1)} })).to match_stock.fast(:urls)
        .with_body(%r{\A/articles/1 6 /admin/articles/1/comments /articles/1/edit to_model model_name to_model persisted\? model_name to_param })
    end
  end
end
