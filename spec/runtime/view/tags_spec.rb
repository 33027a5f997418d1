# frozen_string_literal: true

require "support/markup_forms"

RSpec.describe "Tags" do
  describe "attributes" do
    it_writes "<p>a</p>", 'content_tag(:p, "a", id: VALUE)', value: "nil"
    it_writes '<p class="">a</p>', 'content_tag(:p, "a", class: VALUE)', value: "[]", hole: :specialised
    it_writes '<p class="a b 1">a</p>', 'tag.p("a", class: VALUE)', value: '["a", nil, " ", [{b: true, c: false}], 1]', hole: :specialised
    it_writes '<p draggable="false"></p>', "tag.p(draggable: VALUE)", value: "false"
    it_writes "<p></p>", "tag.p(hidden: VALUE)", value: "false", hole: :specialised
    it_writes '<input disabled="disabled" />', "tag(:input, disabled: VALUE)", value: '"false"', hole: :specialised
    it_writes '<p title="&lt;&amp;&quot;&#39;é"></p>', "tag.p(title: VALUE)", value: %q("<&\"'é")
    it_writes '<p title="&quot;<b>&amp;"></p>', "tag.p(title: VALUE)", value: %q('"<b>&amp;'.html_safe)
    it_writes '<p aria-hidden="false"></p>', "tag.p(aria: {hidden: VALUE, label: nil})", value: "false"
    it_writes '<p a_b_="1"></p>', 'content_tag(:p, nil, "a b>" => VALUE)', value: "1", general: :stock
  end

  describe "data attributes" do
    it_writes '<p data-user-id="a_b"></p>', "tag.p(data: {user_id: VALUE})", value: ":a_b"
    it_writes '<p data-on="false"></p>', "tag.p(data: {on: VALUE})", value: "false"
    it_writes "<p></p>", "tag.p(data: {id: VALUE})", value: "nil"
    it_writes '<p data-id="7"></p>', "tag.p(data: {id: VALUE})", value: "7"

    left_to_rails = {literal: :stock, hole: :stock, general: :stock}
    it_writes '<p data-a="1.5"></p>', "tag.p(data: {a: VALUE})", value: 'BigDecimal("1.5")', **left_to_rails
    it_writes '<p data-a="[1,&quot;\u003c&quot;]"></p>', "tag.p(data: {a: VALUE})", value: '[1, "<"]', **left_to_rails
    it_writes '<p data-a="&quot;2026-01-02&quot;"></p>', "tag.p(data: {a: VALUE})", value: "Date.new(2026, 1, 2)", **left_to_rails
  end

  describe "elements" do
    it_writes "<br />", "tag(:br)"
    it_writes "<br>", "tag.br"
    it_writes '<br id="a" />', "tag(:br, id: VALUE)", value: '"a"'
    it_writes '<br id="a">', "tag.br(id: VALUE)", value: '"a"'
    it_writes "<p>&lt;b&gt;</p>", "content_tag(:p, VALUE)", value: '"<b>"'
    it_writes "<p>false</p>", "content_tag(:p, VALUE)", value: "false"
    it_writes "<textarea>\na</textarea>", "tag.textarea(VALUE)", value: '"a"'
    it_writes "<path />", "tag.path(VALUE)", value: "nil", hole: :specialised

    ['content_tag("a b", "c")', 'name = "1a"; tag(name)', 'content_tag("a/") { raise "the block ran" }'].each do |call|
      it "raises for the bad name in #{call}" do
        expect(scene("<%= #{call} %>")).to match_stock.raising(ArgumentError, /Invalid HTML5 tag name/).on_stock_rails
      end
    end

    it "leaves `escape: false` to Rails" do
      expect(scene("<%= tag.p(@text, escape: false) %><%= content_tag(:p, @text, nil, false) %>", assigns: {text: "<b>"}))
        .to match_stock.with_body("<p><b></p><p><b></p>").on_stock_rails
    end
  end

  describe "blocks" do
    it "specialises `content_tag` and `tag.div` around one" do
      source = '<%= content_tag :ul, class: "a" do %><%= tag.li(id: 1) { "<" } %><% end %><%= content_tag(:p, "unused", id: 2) { 3 } %>'

      expect(scene(source)).to match_stock.with_body('<ul class="a"><li id="1">&lt;</li></ul><p id="2"></p>').fast(:tags)
    end

    it "reads the options after the block, which runs once even if they are unusual" do
      source = '<% options = {a: 1.5} %><%= content_tag(:p, options) { options[:a] += 1; "b" } %>'

      expect(scene(source)).to match_stock.with_body('<p a="2.5">b</p>').on_stock_rails
    end
  end

  describe "class_names" do
    it "splits, flattens and drops repeats" do
      expect(scene('<%= probe class_names("a b", nil, [:c, "a".html_safe], d: true, e: false) %>'))
        .to match_stock.with_body('ActiveSupport::SafeBuffer(UTF-8, safe) "a b c d"').fast(:tags)
    end

    it "escapes a token only once" do
      expect(scene('<%= class_names("[&>a]", "&amp;") %>')).to match_stock.with_body("[&amp;&gt;a] &amp;").on_stock_rails
    end
  end

  describe "an app's override" do
    {
      tag: ["tag(:br, id: 1)", '[<br id="1" />]'],
      content_tag: ['content_tag(:p, "a", id: 1)', '[<p id="1">a</p>]'],
      class_names: ['class_names("a", b: true)', "[a b]"]
    }.each do |helper, (call, expected)|
      it "of #{helper} wins, and its super is specialised" do
        helpers = proc { define_method(helper) { |*arguments| "[#{super(*arguments)}]".html_safe } }

        expect(scene("<%= #{call} %>", helpers:)).to match_stock.with_body(expected).fast(:tags)
      end
    end

    it "of `tag` runs before the arguments of `tag.p`" do
      helpers = proc { def tag(...) = super.tap { @order = "tag first" } }

      expect(scene("<%= tag.p(@order, id: 1) %>", helpers:)).to match_stock.with_body('<p id="1">tag first</p>').fast(:tags)
    end

    it "of a step inside the helpers is called" do
      helpers = proc { def ensure_valid_html5_tag_name(name) = concat("checked ") }

      expect(scene('<%= content_tag(:p, "a") %>', helpers:)).to match_stock.with_body("checked <p>a</p>").on_stock_rails
    end
  end

  describe "a patch after the build" do
    def patched(owner, name, body)
      original = owner.instance_method(name) if owner.method_defined?(name, false) || owner.private_method_defined?(name, false)
      visibility = owner.private_method_defined?(name, false) ? :private : :public
      silence_warnings { owner.define_method(name, &body) }
      yield
    ensure
      silence_warnings { original ? owner.send(visibility, owner.define_method(name, original)) : owner.remove_method(name) }
    end

    {
      tag_option: [proc { |*| "patched" }, "<p patched></p><a patched>a</a>"],
      p: [proc { |**| "patched" }, 'patched<a href="/b">a</a>']
    }.each do |name, (body, expected)|
      it "to the builder's #{name} wins until it is undone" do
        scene = scene('<%= tag.p(id: 1) %><%= link_to "a", "/b" %>')

        patched(ActionView::Helpers::TagHelper::TagBuilder, name, body) { expect(scene).to match_stock.with_body(expected).on_stock_rails }
        expect(scene).to match_stock.folded.fast(:tags, :links)
      end
    end

    it "to an integer's JSON wins" do
      scene = scene("<%= tag.p(data: {id: 1}) %>")

      patched(ActiveSupport::ToJsonWithActiveSupportEncoder, :to_json, proc { |*| "one" }) do
        expect(scene).to match_stock.with_body('<p data-id="one"></p>').on_stock_rails
      end
    end
  end

  it "leaves alone a local named `tag`" do
    files = {"scenes/_tag.html.erb" => "<%= tag.label %>"}

    expect(scene('<%= render "tag", tag: Struct.new(:label).new("mine") %>', files:)).to match_stock.with_body("mine").on_stock_rails
  end
end
