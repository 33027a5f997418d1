# frozen_string_literal: true

require "support/pipeline_app"

RSpec.describe "javascript_importmap_tags", :pipeline do
  recorded = /#_generate_preload_tags/

  def page(...) = PipelineApp.scene(:propshaft, ...)

  def with_nonce(ruby) = %(<% request.content_security_policy_nonce_generator = ->(_) { #{ruby} } %><%= javascript_importmap_tags %>)

  it "writes the map, the preloads and the import" do
    expect(page("<%= javascript_importmap_tags %>")).to match_stock.skipping(recorded).with_body(<<~HTML.chomp)
      <script type="importmap" data-turbo-track="reload">{
        "imports": {
          "application": "/assets/application-1234abcd.js",
          "extra": "/assets/extra-1234abcd.js"
        }
      }</script>
      <link rel="modulepreload" href="/assets/application-1234abcd.js">
      <script type="module">import "application"</script>
    HTML
  end

  it "carries each request's own nonce, escaped" do
    expect(page(with_nonce('"<#{@run}>"'))).to match_stock.skipping(recorded).with_body(/\A(?:.*?nonce="&lt;1&gt;"){3}/m) # standard:disable Lint/InterpolationCheck
  end

  it "asks a generator that gives nil as often as the gem does" do
    expect(page(%(<% asked = 0 %>#{with_nonce("asked += 1; nil")} <%= asked %>))).to match_stock.skipping(recorded).with_body(/ 3\z/)
  end

  it "takes a nonce that is not text" do
    expect(page(with_nonce("1.5"))).to match_stock.on_stock_rails.with_body(/nonce="1.5"/)
  end

  it "keeps the JSON of whichever view asked first" do
    source = %(<% config.asset_host = "https://cdn\#{@run}.example" %><%= javascript_importmap_tags %>)
    expect(page(source)).to match_stock.skipping(recorded).with_body(/\A(?!.*cdn1).*cdn0/m)
  end

  it "keeps entry points and maps apart" do
    source = %(<%= javascript_importmap_tags %>|<%= javascript_importmap_tags "admin" %>|<%= javascript_importmap_tags importmap: OTHER %>)
    expect(page(source, setup: %(OTHER = Importmap::Map.new.draw { enable_integrity!; pin "only", to: "extra.js" }))).to match_stock.skipping(recorded)
      .with_body(/\|.*href="\/assets\/extra-1234abcd.js">\n.*import "admin".*\|.*"only".*integrity="sha256-extra.js"/m)
  end

  {
    "a later pin" => [%(map.pin "late", to: "https://cdn.example/late.js"), /href="https:..cdn.example.late.js"/],
    "an edit to the cached JSON" => [%(map.to_json(resolver: self) << "edited"), /edited<\/script>/],
    "an edit to a cached package" => [%(map.preloaded_module_packages(resolver: self, cache_key: "application").values.first.integrity = "x"), /integrity="x"/]
  }.each do |change, (ruby, expected)|
    it "follows #{change}" do
      source = %(<% map = Rails.application.importmap; javascript_importmap_tags; #{ruby} if @run == 0 %><%= javascript_importmap_tags %>)
      expect(page(source)).to match_stock.skipping(recorded).with_body(expected)
    end
  end

  it "gives each caller a string of its own" do
    expect(page(%(<% javascript_importmap_tags << "more" %><%= javascript_importmap_tags %>))).to match_stock.skipping(recorded).with_body(/script>\z/)
  end

  it "renders without a request" do
    expect(page(%(<% self.request = nil %><%= javascript_importmap_tags %>))).to match_stock.skipping(recorded).with_body(/import "application"/)
  end

  it "leaves a view that overrides one of its parts to the gem" do
    setup = %(PagesController.helper { def javascript_import_module_tag(*) = "mine" })
    expect(page("<%= javascript_importmap_tags %>", setup:)).to match_stock.on_stock_rails.with_body(/mine\z/)
  end
end
