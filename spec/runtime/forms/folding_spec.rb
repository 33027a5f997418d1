# frozen_string_literal: true

require "support/rendering"
require_relative "form_calls"

RSpec.describe "Folded form calls" do
  include Rendering

  let(:builder_methods) { /FormBuilder#(objectify_options|submit)\z/ }

  def fields(body, article = Article.new(title: "A <title>"), options: "", **)
    scene("<%= fields(model: @article#{options}) do |f| %>#{body}<% end %>", assigns: {article:}, **)
  end

  def reasons(page) = page.compilation.units.flat_map(&:sites).select { |site| site["pass"] == "builder_calls" }.map { |site| site.dig("reason", "code") }

  it "writes labels, fields and the button without the builder's methods or any `Tags::` object" do
    page = fields(%(<%= f.label :title %><%= f.text_field :title, class: @article.title %><%= f.text_area :body %><%= f.submit %>))

    expect(page).to match_stock.folded.skipping(builder_methods, /Tags::.*#initialize/).with_body(
      %(<label for="article_title">Title</label><input class="A &lt;title&gt;" type="text" value="A &lt;title&gt;" name="article[title]" id="article_title" />) +
      %(<textarea name="article[body]" id="article_body">\n</textarea><input type="submit" name="commit" value="Create Article" data-disable-with="Create Article" />)
    )
  end

  it "folds in a partial that is handed the builder, and under nested names" do
    page = fields(%(<%= f.fields_for :cover do |g| %><%= render "part", g: g %><% end %>), files: {"scenes/_part.html.erb" => "<%= g.text_field :name %>"})

    expect(page).to match_stock.folded.skipping(builder_methods).with_body(%(<input type="text" name="article[cover][name]" id="article_cover_name" />))
  end

  it "writes a nested record's id once" do
    page = fields("<%= f.hidden_field :id %><%= f.emitted_hidden_id? %>", Article.first)

    expect(page).to match_stock.folded.skipping(builder_methods).with_body(%r{id="article_id" />true\z})
  end

  it "calls a builder's own method, a view's own helper, and whatever else has a method of that name" do
    stub_const("LoudBuilder", Class.new(ActionView::Helpers::FormBuilder) { def text_field(*) = super.upcase })
    stub_const("Badge", Class.new { def label(name) = "badge #{name}" })
    page = fields(%(<%= f.text_field :title %><%= f.label :title %><% badge = Badge.new %><%= badge.label :title %><%= f.url_field :title %>),
      options: ", builder: LoudBuilder", helpers: proc { def label(*) = "own label" })

    expect(page).to match_stock.folded.with_body(/TYPE=&quot;TEXT.*own labelbadge title<input type="url"/)
  end

  it "leaves a builder with an index, a namespace or no ids to its own methods" do
    [", index: 3", ", namespace: 'n'", ", skip_default_ids: true"].each do |options|
      page = fields("<%= f.label :title %><%= f.text_field :title %>", options:)

      expect(page).to match_stock.skipping(/Tags::Base#initialize/)
      expect(page.lowered.calls).to include("ActionView::Helpers::FormBuilder#objectify_options")
    end
  end

  it "follows a patch that arrives after the build" do
    page = fields("<%= f.email_field :title %><%= f.label :title %>")
    in_own_process do
      ActionView::Helpers::Tags::Label::LabelBuilder.prepend(Module.new { def translation = "Patched" })
      expect(page).to match_stock.folded.with_body(/>Patched</)

      ActionView::Helpers::FormBuilder.class_eval("def email_field(*) = 'reopened'") # standard:disable Style/EvalWithLocation
      expect(page).to match_stock.on_stock_rails.with_body(/\Areopened/)
    end
  end

  it "follows a field that is made another name for one of Rails' own" do
    page = fields("<%= f.url_field :title %><%= f.text_field :title %>")
    %i[url_field text_field].each do |name|
      in_own_process do
        ActionView::Helpers::FormBuilder.alias_method name, :email_field

        expect(page).to match_stock.on_stock_rails.with_body(/type="email"/)
      end
    end
  end

  it "calls `field_error_proc` once, whatever it returns, and lets it change the options" do
    article = Article.new.tap { |record| record.errors.add(:title) }
    page = fields(%(<%= f.text_field(:title, class: "a").inspect %> <%= f.label(:title, class: "b").inspect %> <%= @seen.join(",") %>), article)
    noting = proc { |_, tag| false if (@seen ||= []).push(tag.instance_variable_get(:@options)[:class] << "!").size > 1 }

    with_setting(ActionView::Base, :field_error_proc, noting) { silence_warnings { expect(page).to match_stock.skipping(builder_methods).with_body("nil false a!,b!") } }
  end

  it "records no markup from a patched class" do
    in_own_process do
      ActionView::Helpers::Tags::UrlField.prepend(Module.new { def render = "patched" })

      expect(reasons(fields("<%= f.url_field :title %><%= f.text_field :title %>"))).to eq ["overridden", nil]
    end
  end

  it "bakes in no translation" do
    page = fields(%(<%= f.label :title, " " %><%= f.text_field :title, placeholder: true %><%= f.label :title, nil, class: "a" %>))

    expect(reasons(page)).to eq ["unusual-arguments", "unusual-arguments", nil]
  end

  it "names the call's own line when a reader raises" do
    article = Article.new.tap { |record| record.define_singleton_method(:title) { raise "unreadable" } }

    expect(fields("\n<%= f.text_field :title,\n class: 'a' %>", article)).to match_stock.folded.raising(RuntimeError, /unreadable/)
    expect(fields("\n<%= f\n.text_field :title %>", article)).to match_stock.on_stock_rails.raising(RuntimeError, /unreadable/)
  end

  it "folds `text_field_tag` and its kin" do
    page = scene(%(<%= text_field_tag "a[b]", @value, class: "c" %><%= hidden_field_tag :id, 7 %><%= number_field_tag :n, @other %>), assigns: {value: "<", other: 1.5r})

    expect(page).to match_stock.folded.skipping(/FormTagHelper#hidden_field_tag/).with_body(%r{\A<input type="text" name="a\[b\]" id="a_b" value="&lt;" class="c" />.*value="3/2"})
  end

  describe "generated calls" do
    # Each call is the whole of a line, and is followed by what it did.
    let(:page) do
      generator = FormCalls.new(Integer(ENV.fetch("FORM_SEED", 1)))
      lines = Array.new(Integer(ENV.fetch("FORM_CALLS", 300))) { "<%= run { |it| #{generator.written_call} } %>" }
      scene(lines.join("\n"), helpers: proc { def run = FormCalls::Run.new(self).then { |run| run.outcome { yield run } }.inspect })
    end

    around { |example| with_setting(ActionView::Base, :field_error_proc, FormCalls::ERROR_PROC) { silence_warnings(&example) } }

    it "gives what Rails gives, and asks the object the same" do
      stock, lowered = page.stock, page.lowered

      expect([stock.error, lowered.error]).to eq [nil, nil]
      expect(stock.body.lines.zip(lowered.body.lines).reject { |expected, found| expected == found }.first(3)).to eq []
      expect(lowered.calls.grep(/\ARoundhouse::Sites\./).size).to be > 80
      expect(lowered.calls).to include("Roundhouse::Runtime::Forms::FoldedInput#in_general", "Roundhouse::Runtime::Forms::FoldedLabel#in_general")
    end

    it "raises no false alarm when every call is verified" do
      page
      in_own_process do
        Roundhouse.boot.linker.retire
        linker = Roundhouse::Linker.new(Roundhouse::Runtime::PATHS, verify_rate: 1.0).tap(&:link)

        expect(page.lowered.calls).to include("Roundhouse::Runtime::Forms::FoldedCall#repeatable?")
        expect(linker.linked).to include(:builder_calls, :field_tags, :captions)
      end
    end
  end
end
