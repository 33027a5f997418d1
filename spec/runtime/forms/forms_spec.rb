# frozen_string_literal: true

require "support/rendering"

RSpec.describe "Forms" do
  include Rendering

  let(:tag_objects) { /Tags::Base#initialize/ }
  let(:tag_rendering) { /Tags::\w+#render\z/ }
  let(:option_by_option) { /FormOptionsHelper#option_text_and_value/ }
  let(:off) { Roundhouse::RailsVersion.hidden_fields_without_autocomplete? ? "" : %( autocomplete="off") }
  let(:invalid) { Article.new(title: "", body: "Long enough to be valid").tap(&:validate) }

  # The fields alone, with no form around them.
  def fields(body, article = Article.new(title: "A <title>"), options: "", **)
    scene("<%= fields(model: @article#{options}) do |f| %>#{body}<% end %>", assigns: {article:}, **)
  end

  def form(body, article = Article.new, helper: "form_with(model: @article)", **)
    scene("<%= #{helper} do |f| %>#{body}<% end %>", assigns: {article:}, **)
  end

  describe "the form" do
    it "writes a scaffold's form, and the compiler keeps none of its sites" do
      page = form(%(<%= f.label :title, style: "display: block" %><%= f.text_field :title %><%= f.text_area :body %><%= f.submit %>), Article.first)

      expect(page).to match_stock.skipping(tag_objects, /set_default_disable_with/, /Hash#deep_stringify_keys/)
        .with_body(%r{\A<form action="/articles/\d+" accept-charset="UTF-8" method="post"><input type="hidden" name="_method" value="patch"#{off} /><input type="hidden" name="authenticity_token" value="[\w-]+"#{off} /><label})
      sites = page.compilation.units.flat_map(&:sites).reject { |site| site["pass"] == "appends" }
      expect(sites.map { |site| site.values_at("pass", "tier") }).to eq([%w[forms specialised], *[%w[builder_calls folded]] * 4])
    end

    it "takes its encoding from a file field in a nested partial" do
      page = form(%(<%= f.fields_for :cover do |g| %><%= render "upload", g: g %><% end %>), files: {"scenes/_upload.html.erb" => "<%= g.file_field :image %>"})

      expect(page).to match_stock.skipping(tag_objects).with_body(%r{\A<form enctype="multipart/form-data".*<input type="file" name="article\[cover\]\[image\]"})
    end

    it "draws its token after its block has run, and only once when its markup is left to Rails" do
      page = form("<%= form_authenticity_token %><%= f.text_field :title %>", helper: "form_with(model: @article, data: {rate: 1.5})")

      expect(page).to match_stock.skipping(tag_objects).with_body(/\A<form data-rate="1.5"/)
    end

    it "has no token when it gets, or when told to have none" do
      page = scene(%(<%= form_with(url: "/a", method: :get) {} %><%= form_with(url: "/a", authenticity_token: false) { |f| f.submit "Go" } %>))

      expect(page).to match_stock.skipping(/set_default_disable_with/).with_body(%r{\A<form [^>]*method="get"></form><form [^>]*><input type="submit"})
    end

    it "follows Rails' settings as they change" do
      page = form("<%= f.submit %><%= f.text_field :title %>")
      with_setting(ActionView::Helpers::ContentExfiltrationPreventionHelper, :prepend_content_exfiltration_prevention, true) do
        with_setting(ActionView::Helpers::FormHelper, :form_with_generates_ids, false) do
          with_setting(ActionView::Base, :automatically_disable_submit_tag, false) do
            expect(page).to match_stock.skipping(tag_objects).with_body(%r{\A<!-- '.*value="Create Article" /><input type="text" name="article\[title\]" /></form>\z})
          end
        end
      end
    end

    it "repeats a submit button's text in data-disable-with" do
      expect(fields(%(<%= f.submit "<Go>", class: "b", name: nil %>))).to match_stock.skipping(/set_default_disable_with/)
        .with_body(%(<input type="submit" value="&lt;Go&gt;" class="b" data-disable-with="&lt;Go&gt;" />))
    end

    it "tolerates an unknown attribute in form_with, and raises in form_for" do
      expect(form("<%= f.text_field :nope %>")).to match_stock.skipping(tag_objects).with_body(/<input type="text" name="article\[nope\]" id="article_nope" \/>/)
      expect(form("<%= f.text_field :nope %>", helper: "form_for(@article)")).to match_stock.skipping(tag_objects).raising(NoMethodError, /nope/)
    end

    it "appends a hidden id for each saved child" do
      article = Article.joins(:comments).first
      article.comments.load
      def article.comments_attributes=(_)
      end

      expect(fields("<%= f.fields_for(:comments) { |c| c.text_field :commenter } %>", article)).to match_stock.skipping(tag_objects)
        .with_body(%r{_0_commenter" /><input[^>]* value="#{article.comments.first.id}"[^>]* name="article\[comments_attributes\]\[0\]\[id\]"})
    end
  end

  describe "a field" do
    it "writes given options, then size, type, value, name and id" do
      expect(fields(%(<%= f.text_field :title, maxlength: 5, class: "a" %>))).to match_stock.skipping(tag_objects, /FormTagHelper#field_id/)
        .with_body(%(<input maxlength="5" class="a" size="5" type="text" value="A &lt;title&gt;" name="article[title]" id="article_title" />))
    end

    it "omits a nil value and keeps an empty one" do
      expect(fields("<%= f.text_field :title %><%= f.text_field :body %>", Article.new(body: ""))).to match_stock.skipping(tag_objects)
        .with_body(%r{\A<input type="text" name="article\[title\]" id="article_title" /><input type="text" value="" name})
    end

    it "shows what the user typed rather than what it was cast to" do
      expect(fields("<%= f.number_field :id %>", Article.new(id: "12 apples"))).to match_stock.skipping(tag_objects).with_body(/value="12 apples"/)
    end

    it "starts a textarea with a newline" do
      expect(fields(%(<%= f.text_area :title, size: "3x4" %>))).to match_stock.skipping(tag_objects)
        .with_body(%(<textarea name="article[title]" id="article_title" cols="3" rows="4">\nA &lt;title&gt;</textarea>))
    end

    it "puts a hidden 0 before a checkbox" do
      expect(fields("<%= f.check_box :id %>", Article.new(id: 1))).to match_stock.skipping(tag_objects)
        .with_body(%(<input name="article[id]" type="hidden" value="0"#{off} /><input type="checkbox" value="1" checked="checked" name="article[id]" id="article_id" />))
    end

    it "names radio buttons and their labels by value, under an index and a namespace" do
      page = fields(%(<%= f.radio_button :title, "A b.c" %><%= f.label :title, "x", value: "A b.c" %>), options: ", index: 3, namespace: :n")

      expect(page).to match_stock.skipping(tag_objects).with_body(%r{name="article\[3\]\[title\]" id="n_article_3_title_a_b_c" /><label for="n_article_3_title_a_b_c">})
    end

    it "raises for a label whose target is invalid text" do
      expect(fields(%(<%= f.label :title, for: "\\xFF" %>))).to match_stock.skipping(tag_objects).raising(ArgumentError, /invalid byte/)
    end

    it "finds its object in the view, and takes its own options out of the caller's hash" do
      page = scene(%(<% o = {skip_default_ids: true} %><%= probe text_field(:article, :title, o) %><%= o.size %>), assigns: {article: Article.new(title: "é")})

      expect(page).to match_stock.skipping(tag_objects).with_body(/\AActiveSupport::SafeBuffer\(UTF-8, safe\).*é.*0\z/)
    end

    it "leaves `[]` names and translated placeholders to Rails" do
      page = scene(%(<%= text_field "article[]", :title %><%= text_field :article, :title, placeholder: true %>), assigns: {article: Article.first})

      expect(page).to match_stock.on_stock_rails.with_body(/name="article\[\d+\]\[title\]".*placeholder="Title"/)
    end

    it "remembers a bounded number of names" do
      names = Roundhouse::Runtime::Forms::Names
      view = ActionView::Base.empty
      first = names.of(view, "a", :b)
      expect(names.of(view, "a", :b)).to be(first)

      names::LIMIT.times { |index| names.of(view, "a[#{index}]", :b) }
      expect(names.of(view, "a", :b)).to have_attributes(name: "a[b]", id: "a_b").and satisfy { |found| !found.equal?(first) }
    end
  end

  describe "errors" do
    it "wraps the label and the field, but no hidden input" do
      expect(fields("<%= f.label :title %><%= f.text_field :title %><%= f.hidden_field :title %>", invalid)).to match_stock.skipping(tag_rendering)
        .with_body(%r{\A<div class="field_with_errors"><label[^>]*>Title</label></div><div class="field_with_errors"><input[^>]*></div><input[^>]*>\z})
    end

    # Simple Form swaps the proc while each of its forms is rendered.
    it "gives the current field_error_proc a real tag object" do
      page = fields("<%= f.email_field :title %><%= f.select :title, [1] %>", invalid)
      with_setting(ActionView::Base, :field_error_proc, proc { |_, field| "[#{field.class} #{field.error_message.first} #{field.send(:tag_id)}]".html_safe }) do
        expect(page).to match_stock.skipping(tag_rendering)
          .with_body(%w[EmailField Select].map { |name| "[ActionView::Helpers::Tags::#{name} can't be blank article_title]" }.join)
      end
    end
  end

  describe "selects" do
    it "selects the object's value, after a blank option" do
      page = fields(%(<%= f.select :id, [["<a>", 1], ["b", 2, {class: "c"}]], include_blank: true %>), Article.new(id: 2))

      expect(page).to match_stock.skipping(tag_objects, option_by_option).with_body(<<~HTML.chomp)
        <select name="article[id]" id="article_id"><option value="" label=" "></option>
        <option value="1">&lt;a&gt;</option>
        <option class="c" selected="selected" value="2">b</option></select>
      HTML
    end

    it "queries a collection once, and puts a hidden field before a multiple select" do
      page = fields("<%= f.collection_select :id, Article.all, :id, :title, {}, multiple: true %>", Article.first)

      expect(page).to match_stock.skipping(tag_objects, option_by_option).with_body(/\A<input name="article\[id\]\[\]" type="hidden".*<option selected=/)
    end

    it "refuses a required select with no blank option" do
      expect(fields("<%= f.select :id, [1], {include_blank: false}, required: true %>")).to match_stock.skipping(tag_objects).raising(ArgumentError, /include_blank/)
    end

    it "writes groups, and the options of select_tag" do
      page = scene(%(<%= select_tag :a, grouped_options_for_select({"g" => %w[x y]}, selected: "x", disabled: ["y"]) %>))

      expect(page).to match_stock.skipping(option_by_option).with_body(/<optgroup label="g"><option selected="selected" value="x">x<\/option>\n<option disabled="disabled"/)
    end

    it "writes the fields of a collection's checkboxes" do
      expect(fields("<%= f.collection_check_boxes :comment_ids, [1, 2], :itself, :to_s %>")).to match_stock.skipping(/Tags::(CheckBox|Label)#render/)
        .with_body(/id="article_comment_ids_2" \/><label for="article_comment_ids_2">2/)
    end
  end

  describe "an app's own code" do
    it "serves a builder subclass" do
      stub_const("StarredBuilder", Class.new(ActionView::Helpers::FormBuilder) do
        def text_field(method, options = {}) = label(method) { |text| "#{text}*" } + super(method, options.merge(class: "own"))
      end)

      expect(fields("<%= f.text_field :body %>", options: ", builder: StarredBuilder")).to match_stock.skipping(tag_objects)
        .with_body(%(<label for="article_body">Body*</label><input class="own" type="text" name="article[body]" id="article_body" />))
    end

    it "is where a helper's super lands" do
      page = fields("<%= f.text_field :body %>", helpers: proc { def text_field(*) = "[#{super}]".html_safe })

      expect(page).to match_stock.skipping(tag_objects).with_body(/\A\[<input/)
    end

    it "calls a view's field_id, and ignores its tag and options_for_select as Rails does" do
      expect(fields("<%= f.text_field :body %>", helpers: proc { def field_id(*, **) = "own" })).to match_stock.on_stock_rails.with_body(/id="own"/)
      expect(fields("<%= f.text_field :body %>", helpers: proc { def tag(*) = "own" })).to match_stock.on_stock_rails.with_body(/\A<input/)
      expect(fields("<%= f.select :id, [1] %>", helpers: proc { def options_for_select(*) = "own" })).to match_stock.skipping(tag_objects).with_body(/<option value="1">/)
    end

    it "lets a patch such as Ransack's read the value" do
      in_own_process do
        silence_warnings { ActionView::Helpers::Tags::Base.define_method(:value) { "patched #{@method_name}" } }

        expect(fields("<%= f.text_field :nope %>")).to match_stock.skipping(tag_rendering).with_body(/value="patched nope"/)
      end
    end

    it "honours a tag class that makes instances of another" do
      in_own_process do
        page = fields("<%= f.url_field :title %>")
        expect(page).to match_stock.skipping(tag_objects)
        ActionView::Helpers::Tags::UrlField.define_singleton_method(:new) { |*arguments| ActionView::Helpers::Tags::EmailField.new(*arguments) }

        expect(page).to match_stock.on_stock_rails.with_body(/type="email"/)
      end
    end

    it "honours a patch anywhere along a field's super chain, and still serves the other fields" do
      in_own_process do
        expect(fields("<%= f.password_field :title %>")).to match_stock.skipping(tag_objects)
        ActionView::Helpers::Tags::PasswordField.include(Module.new { def render = super + "!" })
        ActionView::Helpers::Tags::EmailField.prepend(Module.new { def render = super + "?" })

        expect(fields("<%= f.email_field :title %><%= f.password_field :title %><%= f.text_area :title %>"))
          .to match_stock.skipping(/TextArea#render/).with_body(%r{ />\?<input.* />!<textarea})
      end
    end
  end

  it "verifies each field without asking its object again" do
    in_own_process do
      Roundhouse.boot.linker.retire
      linker = Roundhouse::Linker.new(Roundhouse::Runtime::PATHS, verify_rate: 1.0).tap(&:link)
      counter = Struct.new(:reads) { def title = self.reads += 1 }.new(0)
      builder = ActionView::Helpers::FormBuilder.new("a", counter, ActionView::Base.empty, {})
      rendered = []
      TracePoint.new(:call) { |point| rendered << point.self.class.name.demodulize }.enable(target: ActionView::Helpers::Tags::Base.instance_method(:initialize)) do
        expect(builder.text_field(:title) + builder.check_box(:title) + builder.label(:title) + builder.select(:title, [4])).to include('value="1"', "selected")
      end

      expect([counter.reads, rendered]).to eq([5, %w[TextField CheckBox Label Select]])
      expect(linker.linked).to include(:fields, :labels, :selects, :select_options)
    end
  end
end
