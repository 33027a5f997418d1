# frozen_string_literal: true

require "support/markup_forms"
require "support/rendering"

RSpec.describe "Buttons" do
  include Rendering

  # The whole form, in which the token follows the button.
  def self.form(action, button = '<button type="submit">a</button>', method: nil, attributes: 'class="button_to"')
    hidden = ->(name, value) { %(<input type="hidden" name="#{name}" value="#{value}"(?: autocomplete="off")? />) }
    opening = Regexp.escape(%(<form #{attributes} method="post" action="#{action}">))
    %r{\A#{opening}#{hidden.call("_method", method) if method}#{Regexp.escape(button)}#{hidden.call("authenticity_token", "[\\w-]{86}")}</form>\z}
  end

  def form(...) = self.class.form(...)

  it_writes form("/b"), 'button_to("a", VALUE)', value: '"/b"'
  it_writes form("/articles/1", method: "patch"), 'button_to("a", VALUE)', value: "Article.first", literal: :specialised, hole: :specialised
  it_writes form("/articles"), 'button_to("a", VALUE)', value: "Article.new", literal: :specialised, hole: :specialised
  it_writes form("/articles/1", method: "delete"), 'button_to("a", Article.first, method: VALUE)', value: ":delete", hole: :specialised
  it_writes form("/b", '<button type="submit">/b</button>'), 'button_to(VALUE, "/b")', value: "nil", literal: :specialised, hole: :specialised
  it_writes form("/b", '<button id="&lt;" type="submit">a</button>', attributes: 'class="c"'), 'button_to("a", "/b", id: VALUE, form_class: "c")', value: '"<"'
  it_writes form("/b", attributes: 'data-confirm="c" class="button_to"'), 'button_to("a", "/b", form: {data: {confirm: VALUE}})', value: '"c"'
  it_writes form("/b"), 'button_to("a", "/b", form: {class: VALUE})', value: "nil", literal: :folded, hole: :specialised
  it_writes form("/b", '<button form_class="d" type="submit">a</button>', attributes: 'class="c"'),
    'button_to("a", "/b", form: {class: "c"}, form_class: "d")', general: :stock
  it_writes '<form class="button_to" method="get" action="/b"><button type="submit">a</button></form>', 'button_to("a", "/b", method: :get)'
  it_writes(/name="authenticity_token"[^>]*><input type="hidden" name="c\[d\]" value="1"/, 'button_to("a", "/b", params: {c: {d: 1}})', general: :stock)

  it "is specialised with a block" do
    expect(scene('<%= button_to "/b", method: :put do %>a<% end %>')).to match_stock.with_body(form("/b", method: "put")).fast(:links, :tags)
  end

  it "writes into the caller's `form:` hash" do
    expect(scene('<% form = {} %><% button_to "a", "/b", form: form %><%= form.values.join(" ") %>'))
      .to match_stock.with_body("button_to post /b").fast(:links, :tags)
  end

  it "leaves a token given by hand to Rails" do
    expect(scene('<%= button_to "a", "/b", authenticity_token: "mine" %>')).to match_stock.with_body(/value="mine"/).on_stock_rails
  end

  it "has no token when forgery protection is off" do
    controller = proc { self.allow_forgery_protection = false }

    expect(scene('<%= button_to "a", "/b" %>', controller:)).to match_stock.with_body(%r{</button></form>\z}).folded
  end

  describe "a setting changed after the build" do
    {
      button_to_generates_button_tag: [ActionView::Helpers::UrlHelper, false, /<input type="submit" value="a" \/>/],
      prepend_content_exfiltration_prevention: [ActionView::Helpers::ContentExfiltrationPreventionHelper, true, %r{</option></form><form}],
      remove_hidden_field_autocomplete: [ActionView::Base, false, /value="put" autocomplete="off"/]
    }.each do |name, (owner, value, markup)|
      it "follows #{name}" do
        skip "this Rails has no such setting" unless owner.respond_to?(name)
        source = '<%= button_to "a", "/b", method: :put %>'
        built_before = scene(source)

        with_setting(owner, name, value) do
          expect(built_before).to match_stock.with_body(markup).fast(:links, :tags)
          expect(scene(source)).to match_stock.with_body(markup).folded
        end
      end
    end
  end

  describe "an app's override" do
    it "of button_to wins, and its super is specialised" do
      helpers = proc { def button_to(name, target) = super(name, target, method: :put) }

      expect(scene('<%= button_to "a", "/b" %>', helpers:)).to match_stock.with_body(form("/b", method: "put")).fast(:links, :tags)
    end

    it "of url_for gives a fold its action, and the action that is signed" do
      helpers = proc { def url_for(target) = "/app#{super}" }

      expect(scene('<%= button_to "a", "/b" %>', helpers:)).to match_stock.with_body(form("/app/b")).folded
    end

    it "of a setting's reader is obeyed" do
      helpers = proc { private def button_to_generates_button_tag = false }

      expect(scene('<%= button_to "a", "/b" %>', helpers:)).to match_stock.with_body(form("/b", '<input type="submit" value="a" />')).fast(:links)
    end

    it "of url_for or token_tag runs once for each button, even where Rails must finish it" do
      helpers = proc do
        def url_for(target) = URI(target).tap { (@calls ||= []) << "url" }

        def token_tag(*, **) = "".tap { @calls << "token" }
      end
      source = '<% button_to "a", "/b" %><% self.button_to "a", "/b" %><%= @calls.join(" ") %>'

      expect(scene(source, helpers:)).to match_stock.with_body("url token url token").on_stock_rails
    end
  end
end
