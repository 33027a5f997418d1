# frozen_string_literal: true

require_relative "text_lanes"

RSpec.describe "names of models and attributes" do
  include TextLanes

  let(:slow) { [TextLanes::I18N_LOOKUP, /Translator#translate/] }
  let(:builder) { ActionView::Helpers::FormBuilder }
  let(:view) { ApplicationController.new.view_context }

  before { use_backend }

  def store(locale, tree) = I18n.backend.store_translations(locale, tree)

  def label(object, object_name, name, value = nil)
    ActionView::Helpers::Tags::Label::LabelBuilder.new(view, object_name, name, object, value).translation
  end

  def submit(object, object_name) = builder.new(object_name, object, view, {}).send(:submit_default_value)

  it "humanises what has no translation" do
    expect(lowered { [Article.human_attribute_name(:created_at), Article.human_attribute_name("comments.author_id"), Article.model_name.human] })
      .to eq(["Created at", "Author", "Article"])
  end

  it "translates and pluralises them" do
    store :de, activerecord: {models: {article: {one: "Beitrag", other: "Beiträge"}}, attributes: {article: {title: "Titel"}}}, attributes: {body: "Text"}
    names = lowered { I18n.with_locale(:de) { [Article.model_name.human(count: 2), *%i[title body].map { |name| Article.human_attribute_name(name) }] } }
    expect(names).to eq(%w[Beiträge Titel Text])
  end

  it "finds an attribute's name under each ancestor and locale, and sees a translation that is stored later" do
    post = Class.new(Article) { define_singleton_method(:name) { "Post" } }
    store :en, activerecord: {attributes: {article: {title: "Heading", body: {one: "Text", other: "Texts"}}}}
    names = -> { lowered(skipping: /I18n::Base#translate|Simple::Implementation#lookup/) { [:title, "body", :author_id].map { post.human_attribute_name(_1) } } }
    expect(names.call).to eq(%w[Heading Text Author])

    store :de, activerecord: {attributes: {post: {title: "Titel"}}}, attributes: {author_id: "Autor"}
    expect(I18n.with_locale(:de, &names)).to eq(%w[Titel Text Autor])
  end

  it "finds a model's name under each ancestor, or humanises it" do
    post = Class.new(Article) { define_singleton_method(:name) { "Post" } }
    names = -> { lowered(skipping: /I18n::Base#translate/) { [post, Comment].map { |model| model.model_name.human } } }
    expect(names.call).to eq(%w[Post Comment])

    store :en, activerecord: {models: {article: {one: "Story", other: "Stories"}, comment: "%{count} note"}}
    expect(names.call).to eq(["Story", "1 note"])
  end

  it "finds a record's label in one reading, under the form's keys and then the attribute's" do
    labels = -> { lowered(skipping: /Translation#human_attribute_name/) { %w[title body author_id].map { |name| label(Article.new, "post", name) } } }
    expect(labels.call).to eq(%w[Title Body Author])

    store :en, helpers: {label: {article: {title: "100%% %{count}"}}}, activerecord: {attributes: {article: {title: "No", body: "%{count} text"}}}
    store :de, helpers: {label: {post: {author_id: "Autor"}}}
    expect(I18n.with_locale(:de, &labels)).to eq(["100%% %{count}", "1 text", "Autor"])
  end

  it "asks a model for a scope and ancestors that it keeps private" do
    post = Class.new(Article) { private_class_method :i18n_scope, :lookup_ancestors }
    stub_const("Post", post)
    store :en, activerecord: {attributes: {post: {title: "Heading"}}}
    expect(lowered(skipping: /I18n::Base#translate|Simple::Implementation#lookup/) { post.human_attribute_name(:title) }).to eq("Heading")
  end

  it "leaves options, and a name that is a proc, to Rails" do
    store :en, attributes: {title: ->(*, **) { "Called" }}
    expect([Article.human_attribute_name(:title), Article.human_attribute_name(:body, default: "Given")]).to eq(%w[Called Given])
  end

  it "writes a form's label and button, with the button's text in data-disable-with" do
    store :en, helpers: {label: {article: {title: "<Heading>"}}, submit: {create: "Add <%{model}>"}}
    page = scene(%(<%= form_with(model: Article.new) do |form| %><%= form.label :title %><%= form.submit %><% end %>))
    expect(page).to match_stock.skipping(*slow).with_body(/>&lt;Heading&gt;<\/label><input [^>]*value="Add &lt;Article&gt;" data-disable-with="Add &lt;Article&gt;"/)
  end

  it "looks for a label under the form's name, then the model's, then the attribute's" do
    store :en, helpers: {label: {"post" => {title: "Form's", body: " ", comments: {body: "Nested"}}, "article" => {id: "Model's", state: {on: "On"}}}}
    labels = lowered(skipping: Regexp.union(slow)) do
      [%w[post title], %w[post id], %w[post body], %w[post state on], ["post[comments_attributes][0]", "body"]].map { |names| label(Article.new, *names) }
    end
    expect(labels).to eq(["Form's", "Model's", "Body", "On", "Nested"])
  end

  it "words a button by what it will do" do
    store :en, helpers: {submit: {post: {update: "Revise %{model}"}}}
    saved = Article.first
    expect(lowered { [submit(Article.new, "article"), submit(saved, "article"), submit(saved, :post), submit(nil, "user_search"), submit(nil, nil)] })
      .to eq(["Create Article", "Update Article", "Revise Article", "Save User search", "Save "])
  end

  it "asks the model each time" do
    answer = "First"
    model = Class.new(Article) do
      define_singleton_method(:name) { "Post" }
      define_singleton_method(:human_attribute_name) { |*| answer }
    end.allocate
    expect(lowered { label(model, "post", "title") }).to eq("First")
    answer = "Second"
    expect(label(model, "post", "title")).to eq("Second")
  end

  it "reads a live backend" do
    store = {"en.helpers.label.article.title" => '"Stored"', "en.helpers.submit.create" => '"Make %{model}"'}
    I18n.backend = I18n::Backend::Chain.new(I18n::Backend::KeyValue.new(store), I18n.backend)
    expect(kept { [label(Article.new, "article", "title"), submit(Article.new, "article")] }).to eq(["Stored", "Make Article"])
  end

  it "agrees with Rails on random translations" do
    random = Random.new(12)
    keys = %w[article post].product(%w[title title.on]).map { |parts| "helpers.label.#{parts.join(".")}" } +
      %w[helpers.submit.article.create helpers.submit.post.create helpers.submit.update activerecord.models.article activerecord.attributes.article.title attributes.title]
    entries = ["Text", "É %{model}", "", "article", "%{count}", {one: "One", other: "Many"}, :"errors.format", ->(*, **) { "Called" }]
    cases = [Article.new, Article.first, nil, Object.new].product(["article", "post", ""], [nil, "on"], %i[en de])
    shares = Array.new(12) do
      use_backend(%i[plain both].sample(random:))
      keys.product(%i[en de]).sample(5, random:).each do |key, locale|
        store locale, key.split(".").reverse.reduce(entries.sample(random:)) { |tree, name| {name => tree} }
      end
      expect_same_outcomes(cases, slow: I18n::Backend::Base.instance_method(:translate)) do |object, name, value, locale|
        I18n.with_locale(locale) { [outcome { label(object, name, "title", value) }, outcome { submit(object, name) }] }
      end
    end
    expect(shares.sum / shares.size).to be > 0.4
  end
end
