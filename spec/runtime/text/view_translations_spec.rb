# frozen_string_literal: true

require_relative "text_lanes"

RSpec.describe "translations in views" do
  include TextLanes

  let(:lookup) { TextLanes::I18N_LOOKUP }
  let(:helper) { /HtmlSafeTranslation#translate/ }

  before do
    use_backend(
      en: {
        scenes: {show: {title: "Page"}, frame: {title: "Frame"}},
        bold: "<b>%{name}</b>", bold_html: "<b>%{name}</b>", rule: {html: "<hr>"}, xhtml: "<x>", list_html: ["<i>"]
      },
      de: {scenes: {show: {title: "Seite"}}, date: {formats: {long: "%-d. %B"}, month_names: [nil, "Jänner"]}}
    )
  end

  it "scopes a leading dot by the template" do
    expect(scene(%(<%= t(".title") %> <%= translate(:".title", locale: :de, default: "x") %>))).to match_stock.with_body("Page Seite").skipping(lookup, helper)
  end

  it "scopes a leading dot by the partial, inside a block that the partial yields" do
    page = scene(%(<%= render "frame" do %><%= t(".title") %><% end %>/<%= t(".title") %>), files: {"scenes/_frame.html.erb" => "<%= yield %>"})
    expect(page).to match_stock.with_body("Frame/Page").skipping(lookup, helper)
  end

  it "follows the locale within one request" do
    expect(scene(%(<% %i[en de en].each do |locale| %><%= I18n.with_locale(locale) { t(".title") } %><% end %>)))
      .to match_stock.with_body("PageSeitePage").skipping(lookup, helper)
  end

  it "trusts the text of keys that end in _html or .html, and no other" do
    expect(scene(%(<%= t("rule.html") %><%= t(:bold_html) %><%= t(:xhtml) %><%= t(:bold, name: "<".html_safe) %>)))
      .to match_stock.with_body("<hr><b>%{name}</b>&lt;x&gt;&lt;b&gt;&lt;&lt;/b&gt;").skipping(lookup, helper)
  end

  it "escapes the values of an HTML key, unless they are safe" do
    expect(scene(%(<%= t(:bold_html, name: "<i>") %><%= t(:bold_html, name: "<i>".html_safe) %><%= t(:list_html).first %>)))
      .to match_stock.with_body("<b>&lt;i&gt;</b><b><i></b><i>").skipping(lookup)
  end

  it "takes defaults in turn" do
    expect(scene(%(<%= t(:nope, default: [:gone, :".title"]) %> <%= t(:nope_html, default: "<u>") %>))).to match_stock.with_body(/\APage /).skipping(lookup)
  end

  it "yields the text and its full key" do
    expect(scene(%(<%= t(".title") { |text, key| "\#{text} \#{key}" } %>))).to match_stock.with_body("Page scenes.show.title").skipping(lookup)
  end

  it "marks a missing key" do
    expect(scene(%(<%= t(".no_such", name: "<") %>)))
      .to match_stock.with_body(%(<span class="translation_missing" title="translation missing: en.scenes.show.no_such, name: &amp;lt;">No Such</span>)).skipping(lookup)
  end

  it "raises for a missing key when configured to" do
    ActionView::Helpers::TranslationHelper.raise_on_missing_translations = true
    expect(scene(%(<%= t(".title") %><%= t(".nope") %>))).to match_stock.raising(I18n::MissingTranslationData, /en.scenes.show.nope/).on_stock_rails
  ensure
    ActionView::Helpers::TranslationHelper.raise_on_missing_translations = false
  end

  it "calls an override of the dot's scope" do
    helpers = proc { private def scope_key_by_partial(key) = "scenes.frame#{key}" }
    expect(scene(%(<%= t(".title") %>), helpers:)).to match_stock.with_body("Frame").skipping(lookup)
  end

  it "localises dates" do
    expect(scene(%(<%= l(Date.new(2024, 1, 5), format: :long, locale: :de) %>, <%= l(Time.utc(2024, 3, 5, 14), format: "%a %^b %P") %>)))
      .to match_stock.with_body("5. Jänner, Tue MAR pm").skipping(lookup)
  end

  it "words distances of time" do
    expect(scene(%(<%= time_ago_in_words(3.hours.ago) %>, <%= distance_of_time_in_words(0, 7, include_seconds: true, locale: :de) %>)))
      .to match_stock.with_body("about 3 hours, less than 10 seconds").skipping(lookup)
  end

  it "counts and truncates" do
    expect(scene(%(<%= pluralize(2, "person") %> <%= pluralize("1.0", "person") %> <%= truncate("<a> long text", length: 8) %>)))
      .to match_stock.with_body("2 people 1.0 person &lt;a&gt; l...").skipping(/Inflector#apply_inflections/)
  end

  it "agrees with Rails on random keys and options" do
    random = Random.new(10)
    view = ApplicationController.new.view_context
    keys = [".title", :".title", "scenes.show.title", :bold, "bold_html", :"rule.html", :xhtml, :list_html, :scenes, :nope, ".", "", nil, 1, %i[bold xhtml], "\xffhtml"]
    options = {locale: [:de, "de", nil, :xx], default: [nil, "<d>", :bold_html, [:nope, nil, "d"]], name: ["<", "<".html_safe, 1, nil], scope: [nil, :scenes], raise: [true, false], count: [1]}
    cases = Array.new(3000) do
      [keys.sample(random:), ["scenes/show", "scenes/_frame", nil].sample(random:), options.select { random.rand < 0.3 }.transform_values { |values| values.sample(random:) }]
    end
    share = expect_same_outcomes(cases, slow: ActiveSupport::HtmlSafeTranslation.instance_method(:translate)) do |key, path, given|
      view.instance_variable_set(:@virtual_path, path)
      view.t(key, **given)
    end
    expect(share).to be > 0.25
  end
end
