# frozen_string_literal: true

require "support/pipeline_app"

RSpec.describe "asset tags on a pipeline", :pipeline do
  recorded = /Hash#extract!/

  %i[propshaft sprockets].each do |pipeline|
    context "with #{pipeline}" do
      define_method(:page) { |source, **options| PipelineApp.scene(pipeline, source, **options) }

      it "writes digested tags, and sends early hints and the link header on every request" do
        runs = page(%(<%= stylesheet_link_tag "a", "b", media: "all" %><%= javascript_include_tag :application %>))
        links = ["a-1234abcd.css", "b-1234abcd.css"].map { |name| "</assets/#{name}>; rel=preload; as=style; nopush" } +
          ["</assets/application-1234abcd.js>; rel=preload; as=script; nopush"]
        expect(runs.lowered_runs).to all(have_attributes(hints: links.map { |link| {"link" => link} }, headers: include("link" => links.join(","))))
        expect(runs).to match_stock.skipping(recorded).with_body(<<~HTML.chomp)
          <link rel="stylesheet" href="/assets/a-1234abcd.css" media="all" />
          <link rel="stylesheet" href="/assets/b-1234abcd.css" media="all" /><script src="/assets/application-1234abcd.js"></script>
        HTML
      end

      {
        "over SSL" => [{}, true],
        "to a local request" => [{url: "http://example.org/", env: {"REMOTE_ADDR" => "127.0.0.1"}}, true],
        "to nobody else" => [{url: "http://example.org/"}, false]
      }.each do |description, (request, expected)|
        it "gives integrity #{description}" do
          expect(page(%(<%= stylesheet_link_tag "a", integrity: true %>), **request)).to match_stock.skipping(recorded)
            .with_body(%(<link rel="stylesheet" href="/assets/a-1234abcd.css"#{' integrity="sha256-a.css"' if expected} />))
        end
      end

      it "resolves images and the favicon" do
        expect(page(%(<%= image_tag "logo.png", size: "2x3" %><%= favicon_link_tag %>))).to match_stock.skipping(/#compute_asset_host/)
          .with_body(%(<img src="/assets/logo-1234abcd.png" width="2" height="3" /><link rel="icon" type="image/x-icon" href="/assets/favicon-1234abcd.ico" />))
      end

      it "raises for a missing asset, after the hints for those before it" do
        runs = page(%(<%= stylesheet_link_tag "a", "gone" %>))
        expect(runs.lowered_runs.last.hints.size).to eq(1)
        expect(runs).to match_stock.skipping(recorded).raising(/MissingAssetError|AssetNotFound/, /gone\.css/)
      end

      it "passes verification" do
        source = <<~ERB
          <%= stylesheet_link_tag "a", nonce: true %><%= javascript_importmap_tags %><%= turbo_stream_from Note.new(id: 1) %>
          <%= Roundhouse::Runtime::PATHS.count { |path| path.verifying? && !path.linked? } %>
        ERB
        runs = page(source, verify: true)
        expect(runs.lowered_runs.last.calls).to include(/Verifier#check/, /AssetTagPlan#checked/)
        expect(runs).to match_stock.on_stock_rails.with_body(/^0$/)
      end
    end
  end

  describe "Propshaft" do
    def page(...) = PipelineApp.scene(:propshaft, ...)

    it "links all of the app's stylesheets" do
      expect(page(%(<%= stylesheet_link_tag :app %>))).to match_stock.skipping(recorded).with_body(/a-1234abcd.*\n.*b-1234abcd/)
    end

    it "keeps the tags, until the manifest, the host or the options change" do
      tags = %(<%= stylesheet_link_tag :app, "data-turbo-track": "reload" %><%= stylesheet_link_tag(:a).concat("!") %>)
      expect(page(tags)).to match_stock.skipping(/#_build_asset_tags/, /#compute_asset_extname/).with_body(/b-1234abcd.css" data-turbo-track="reload".*>!\z/)
      changes = [
        %(Rails.application.assets.resolver.instance_variable_set(:@prefix, "/v\#{@run}")), %(config.asset_host = "https://v\#{@run}.example.org"),
        %(config.relative_url_root = "/v\#{@run}"), %(config.asset_host = proc { "v\#{@run}.example.org" })
      ]
      source = changes.map { |change| "<% #{change} %>#{tags}" }.join + %(<%= stylesheet_link_tag "a", title: @run %><%= stylesheet_link_tag "a", title: 0.5 %>)
      expect(page(source)).to match_stock.on_stock_rails.with_body(%r{v1.example.org/v1/a.*title="1".*title="0.5"})
    end

    it "calls an app's own `compute_asset_path`" do
      setup = %(PagesController.helper { def compute_asset_path(...) = "/v\#{@run}\#{super}" })
      expect(page(%(<%= stylesheet_link_tag "a" %>), setup:)).to match_stock.skipping(recorded).with_body(%r{"/v1/assets/a-})
    end

    it "joins the pattern for them once" do
      expect(page(%(<%= app_stylesheets_paths.join(" ") %>))).to match_stock.skipping(/Pathname#join/).with_body("a.css b.css")
    end

    it "resolves from disk without a manifest, and follows a sweep of the cache" do
      setup = %(Rails.configuration.assets.manifest_path = Rails.root.join("none.json"))
      source = <<~ERB.chomp
        <% File.write(Rails.root.join("app/assets/stylesheets/b.css"), "b { order: \#{@run} }") %>
        <% Rails.application.assets.load_path.send(:clear_cache) %><%= stylesheet_link_tag :app %>
      ERB
      runs = page(source, setup:)
      expect(runs.lowered_runs.map(&:body).uniq.size).to eq(2)
      expect(runs).to match_stock.skipping(recorded).with_body(/b-(?!1234abcd)\h{8}\.css/)
    end
  end

  describe "Sprockets" do
    def page(...) = PipelineApp.scene(:sprockets, ...)

    it "reads the manifest on every call" do
      source = %(<% assets_manifest.assets["logo.png"] = "logo-\#{@run}.png" %><%= image_path "logo.png" %>)
      expect(page(source)).to match_stock.skipping(/#compute_asset_host/).with_body("/assets/logo-1.png")
    end

    it "obeys the debug_assets parameter" do
      expect(page(%(<%= stylesheet_link_tag "a", "a" %>), url: "https://example.org/?debug_assets=1")).to match_stock.skipping(recorded)
        .with_body(%(<link rel="stylesheet" href="/assets/a-1234abcd.css" />))
    end
  end
end
