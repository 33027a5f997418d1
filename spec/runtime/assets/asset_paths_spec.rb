# frozen_string_literal: true

require "support/lanes"

RSpec.describe "asset paths" do
  direct = /AssetUrlHelper#compute_asset_host/

  it "adds the folder and the extension, in a fresh string with Rails' encoding" do
    source = %(<%= probe stylesheet_path(:a) %> <%= probe javascript_path("/b.min".b) %> <%= probe asset_path(:"/c") %> <%= image_path("d.png").frozen? %>)
    expect(scene(source)).to match_stock.skipping(direct)
      .with_body(%r{\AString\(.*\) "/stylesheets/a.css" String\(.*\) "/b.min.js" String\(.*\) "/c" false\z})
  end

  it "reads the host and the relative root on every call" do
    source = <<~ERB.delete("\n")
      <%= image_path "a" %> <% config.relative_url_root = "/shop" %><%= image_path "a" %> <%= image_path "/shop/a" %>
       <% config.asset_host = "https://cdn.example/" %><%= image_path "a" %>
    ERB
    expect(scene(source)).to match_stock.skipping(direct).with_body("/images/a /shop/images/a /shop/a https://cdn.example/shop/images/a")
  end

  it "takes the protocol from the request for a bare host, and for a URL" do
    source = %(<%= asset_url "a" %> <% config.asset_host = "cdn%d.example" %><%= asset_path "a" %>)
    expect(scene(source, env: {"HTTPS" => "on"})).to match_stock.on_stock_rails.with_body(%r{\Ahttps://example.org/a https://cdn\d.example/a\z})
  end

  it "calls a callable host once for each path" do
    source = %(<% count = 0; config.asset_host = ->(path, request) { "\#{count += 1}.\#{request.host}" } %><%= asset_path "a" %> <%= asset_path "a" %>)
    expect(scene(source)).to match_stock.on_stock_rails.with_body("http://1.example.org/a http://2.example.org/a")
  end

  it "calls an override of compute_asset_path with a copy of the source" do
    helpers = proc { def compute_asset_path(path, _) = path.prepend("/theme/") }
    expect(scene(%(<% name = +"a.png" %><%= image_path name %> <%= name %> <%= image_path name, skip_pipeline: true %>), helpers:))
      .to match_stock.skipping(direct).with_body("/theme/a.png a.png /images/a.png")
  end

  it "leaves a view that computes its own host to Rails" do
    expect(scene(%(<%= asset_path "a" %>), helpers: proc { def compute_asset_host(*) = "//mine" })).to match_stock.on_stock_rails.with_body("//mine/a")
  end

  it "raises for nil" do
    expect(scene("<%= asset_path nil %>")).to match_stock.on_stock_rails.raising(ArgumentError, /nil is not a valid asset source/)
  end

  it "agrees with Rails on arbitrary sources, options and settings" do
    random = Random.new(6)
    parts = ["a", "a", "b.css", ".js", "/", "/", "//", "?v=1", "#x", "http://", "data:", " ", "\n", "é", "\xFF", "@", "-", "shop"]
    options = [{}, {type: :stylesheet}, {type: :image, skip_pipeline: true}, {extname: false, type: :javascript}, {extname: ".x"}, {host: "h"}, {protocol: :request}]
    calls = Array.new(600) do
      text = Array.new(random.rand(4)) { parts.sample(random:) }.join
      source = [text, text, text.b, text.html_safe, text.scrub.to_sym].sample(random:)
      [source, options.sample(random:), [nil, nil, false, "", "h", "https://h", "https://h%d", "//h"].sample(random:), [nil, "", "/shop"].sample(random:)]
    end
    source = <<~ERB
      <% @calls.each do |source, options, host, root| config.asset_host, config.relative_url_root = host, root %>
      <%= probe((asset_path(source, options) rescue $!.class.name)) %>
      <% end %>
    ERB
    mixed = scene(source, assigns: {calls:})
    expect(mixed).to match_stock.on_stock_rails.with_body(%r{https://h/shop/stylesheets/})
    expect(mixed.lowered.calls).to include(/AssetPaths.fixed_host/)
  end
end
