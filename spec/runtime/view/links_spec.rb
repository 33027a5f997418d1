# frozen_string_literal: true

require "support/markup_forms"

RSpec.describe "Links" do
  it_writes '<a class="c" id="1" href="/b">a</a>', 'link_to("a", "/b", class: VALUE, id: 1)', value: '"c"'
  it_writes '<a href="javascript:go(&#39;&amp;&#39;)">a</a>', 'link_to("a", VALUE)', value: %q("javascript:go('&')")
  it_writes '<a href="/b?c&amp;d">/b?c&amp;d</a>', 'link_to(VALUE, "/b?c&d")', value: "nil", literal: :specialised, hole: :specialised
  it_writes '<a href="/articles/1">&lt;</a>', "link_to(VALUE, Article.first)", value: '"<"'
  it_writes '<a href="/c">a</a>', 'link_to("a", "/b", href: VALUE)', value: '"/c"', literal: :stock, hole: :stock, general: :stock
  it_writes '<a id="2" href="/b">a</a>', 'link_to("a", "/b", :id => 1, "id" => 2)', literal: :stock, general: :stock
  it_writes '<a id="1" x-y="2" href="/b">a</a>', 'link_to("a", "/b", :id => 1, "x-y" => 2)'

  describe "with a method" do
    it_writes '<a id="1" rel="nofollow" data-method="delete" href="/b">a</a>', 'link_to("a", "/b", method: VALUE, id: 1)', value: ":delete", hole: :specialised
    it_writes '<a data-remote="true" data-method="GET" href="/b">a</a>', 'link_to("a", "/b", method: VALUE, remote: true)', value: '"GET"', hole: :specialised
    it_writes '<a rel="me nofollow" data-method="put" href="/b">a</a>', 'link_to("a", "/b", rel: "me", method: :put)', general: :stock
  end

  describe "with a block" do
    it "is specialised" do
      source = '<%= link_to Article.first, class: "c", method: :put do %><b>a</b><% end %><%= link_to("/b") { nil } %>'

      expect(scene(source)).to match_stock.fast(:links, :tags)
        .with_body('<a class="c" rel="nofollow" data-method="put" href="/articles/1"><b>a</b></a><a href="/b"></a>')
    end

    it "has copied its options, but not their values, before the block runs" do
      source = '<% options = {id: 1, class: ["a"]} %><%= link_to("/b", options) { options[:id] = 2; options[:class] << "b"; "c" } %>'

      expect(scene(source)).to match_stock.with_body('<a id="1" class="a b" href="/b">c</a>').fast(:links, :tags)
    end
  end

  it "leaves a hash target, and a record with no target, to Rails" do
    expect(scene('<%= link_to "a", {action: :new, remote: true} %><%= link_to @article %>', assigns: {article: Article.first}))
      .to match_stock.with_body(%r{\A<a data-remote="true" href="/articles/new">a</a><a href="/articles/1">}).on_stock_rails
  end

  it "is specialised under `link_to_if`" do
    expect(scene('<%= link_to_if true, "a", "/b", id: 1 %>')).to match_stock.with_body('<a id="1" href="/b">a</a>').fast(:links)
  end

  describe "an app's override" do
    it "of link_to wins, and its super is specialised" do
      helpers = proc { def link_to(name, target, options = {}) = super(name, target, options.merge(id: "app")) }

      expect(scene('<%= link_to "a", "/b" %>', helpers:)).to match_stock.with_body('<a id="app" href="/b">a</a>').fast(:links, :tags)
    end

    it "of url_for is called by a fold, and its super is specialised" do
      helpers = proc { private def url_for(target) = "#{super}#app" }

      expect(scene('<%= link_to "a", "/b" %><%= link_to "a", Article.first %>', helpers:))
        .to match_stock.with_body('<a href="/b#app">a</a><a href="/articles/1#app">a</a>').folded.fast(:urls)
    end

    it "of content_tag makes the link" do
      helpers = proc { def content_tag(_name, *) = super(:b, *) }

      expect(scene('<%= link_to "a", "/b" %>', helpers:)).to match_stock.with_body('<b href="/b">a</b>').fast(:tags)
    end

    {"nil" => "<a>a</a>", 'URI("/b")' => '<a href="/b">a</a>'}.each do |url, link|
      it "of url_for runs once for each link when it returns #{url}" do
        helpers = proc { module_eval("def url_for(_) = #{url}.tap { @count = @count.to_i + 1 }", __FILE__, __LINE__) }
        source = '<%= link_to "a", "/c" %><%= self.link_to "a", "/c" %><%= link_to("/c") { "a" } %><%= @count %>'

        expect(scene(source, helpers:)).to match_stock.with_body("#{link * 3}3").on_stock_rails
      end
    end
  end
end
