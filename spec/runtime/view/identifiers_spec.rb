# frozen_string_literal: true

require "support/lanes"

RSpec.describe "Identifiers" do
  def record(key)
    Article.new.tap do |article|
      article.define_singleton_method(:to_key) { key }
      article.define_singleton_method(:to_param) { "slug" }
    end
  end

  {
    [7] => "article_7 edit_article_7",
    [7, "a"] => "article_7_a edit_article_7_a",
    [7, nil] => "new_article edit_article",
    [] => "article_ edit_article_",
    nil => "new_article edit_article",
    false => "new_article edit_article"
  }.each do |key, ids|
    it "names a record whose key is #{key.inspect}, whatever its to_param" do
      expect(scene("<%= dom_id(@record) %> <%= dom_id(@record, :edit) %>", assigns: {record: record(key)}))
        .to match_stock.with_body(ids).fast(:identifiers)
    end
  end

  it "names a record in a fold's hole" do
    expect(scene("<%= content_tag :p, nil, id: dom_id(Article.first), class: dom_class(Article, :all) %>"))
      .to match_stock.with_body('<p id="article_1" class="all_article"></p>').folded.fast(:identifiers)
  end

  it "returns Rails' encoding for any key and prefix" do
    parts = [nil, 1, :a, "é", "a".b, "\xFF".b, "é".encode("ISO-8859-1"), "a".encode("US-ASCII"), "<".html_safe]
    source = "<% @cases.each do |record, prefix| %><%= probe((dom_id(record, prefix) rescue $!.class)) %><%= probe dom_class(record, prefix) %><% end %>"

    expect(scene(source, assigns: {cases: parts.map { |part| record([part]) }.product(parts)}))
      .to match_stock.with_body(/String\(ISO-8859-1\)/).fast(:identifiers)
  end

  it "converts a record as often as Rails does" do
    presenter = Struct.new(:count) { def to_model = Article.new(id: self.count += 1) }

    expect(scene("<%= dom_id(@presenter) %> <%= @presenter.count %>", assigns: -> { {presenter: presenter.new(0)} }))
      .to match_stock.with_body("article_1 2").fast(:identifiers)
  end

  it "is specialised on the module itself, as Turbo calls it" do
    expect(scene("<%= ActionView::RecordIdentifier.dom_id(Article.first) %>")).to match_stock.with_body("article_1").fast(:identifiers)
  end

  it "leaves a class to Rails" do
    expect(scene("<%= dom_id(Article) %>")).to match_stock.with_body("new_article").on_stock_rails
  end

  it "raises for nil" do
    expect(scene("<%= dom_id(nil) %>")).to match_stock.raising(ArgumentError, /must be passed a record/).on_stock_rails
  end

  describe "an app's override" do
    it "of dom_id wins, and its super is specialised" do
      helpers = proc { def dom_id(...) = super.dasherize }

      expect(scene("<%= dom_id(Article.first) %>", helpers:)).to match_stock.with_body("article-1").fast(:identifiers)
    end

    {dom_class: "app_1", record_key_for_dom_id: "article_app"}.each do |step, id|
      it "of #{step} is called by dom_id" do
        helpers = proc { define_method(step) { |*| "app" } }

        expect(scene("<%= dom_id(Article.first) %>", helpers:)).to match_stock.with_body(id).on_stock_rails
      end
    end
  end
end
