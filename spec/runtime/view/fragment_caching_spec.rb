# frozen_string_literal: true

require "support/rendering"

RSpec.describe "fragment caching" do
  include Rendering

  let(:instrumenting) { /Template#instrument_render_template/ }

  # Renders the page twice on an empty store. The body is both pages, then each use of the store.
  def cached_twice(source, files = {}, declare: nil, caching: true, between: nil)
    settings = proc do
      self.perform_caching = caching
      class_eval(&declare) if declare
    end
    spec = self
    action_scene(files.merge("scenes/show.html.erb" => source), declare: settings) do
      lookup_context.digest_cache.clear # Rails keeps digests by name, so one lane would read the other's.
      self.cache_store = store = ActiveSupport::Cache::MemoryStore.new
      uses = []
      note = ->(event) { uses << "#{event.name[/cache_(\w+)/, 1]} #{Array.wrap(event.payload[:key]).flat_map { |key| key.try(:keys) || key }.join(" ")}" }
      pages = spec.with_setting(ActionView::PartialRenderer, :collection_cache, store) do
        ActiveSupport::Notifications.subscribed(note, /\Acache_/) { [render_to_string, between ? between.call { render_to_string } : render_to_string] }
      end
      render plain: [*pages, *uses].join("\n")
    end
  end

  def digest_of(source, dependency = "") = ActiveSupport::Digest.hexdigest("#{source}-#{dependency}")

  it "keys a fragment by the digest of the source as it was written" do
    source = "<% cache 'k' do %><%= link_to 'a', '/b' %><% end %>"
    key = "views/scenes/show:#{digest_of(source)}/k"
    link = %(<a href="/b">a</a>)
    expect(cached_twice(source)).to match_stock.with_body("#{link}\n#{link}\nread #{key}\nwrite #{key}\nread #{key}").folded.skipping(instrumenting)
  end

  it "digests the partials that the source names" do
    source = "<% cache 'k' do %><%= render 'x' %><% end %>"
    keys = ["<%= tag.br %>", "<%= tag.br  %>"].map do |partial|
      page = cached_twice(source, {"scenes/_x.html.erb" => partial})
      expect(page).to match_stock.with_body(/\A<br>\n<br>\n/).folded.fast(:partials)
      page.lowered.body.lines.last
    end
    expect(keys.uniq.size).to eq 2
  end

  it "puts the template's digest in the ETag" do
    pages = ["<%= tag.br %>", "<%= tag.br  %>"].map do |source|
      action_scene({"scenes/show.html.erb" => source}) do
        lookup_context.digest_cache.clear
        fresh_when etag: "same"
      end
    end
    expect(pages).to all(match_stock.with_body("<br>").folded)
    expect(pages.map { |page| page.lowered.headers.transform_keys(&:downcase).fetch("etag") }.uniq.size).to eq 2
  end

  it "skips a block's content_for and headers on a hit" do
    source = "<% cache 'k' do %><% content_for :t, 'set'; headers['x-runs'] = headers['x-runs'].to_s + 'I' %><% end %>[<%= content_for :t %>]<%= headers['x-runs'] %>"
    expect(cached_twice(source)).to match_stock.with_body(/\A\[set\]I\n\[\]I\n/).skipping(instrumenting)
  end

  it "keys a partial that is given a block by its caller" do
    page = cached_twice("<%= render 'x' %><%= render('x') {} %>", {"scenes/_x.html.erb" => "<% cache('k') {} %>"})
    expect(page).to match_stock.with_body(%r{write views/scenes/_x:\h+/k\n.*write views/scenes/show:\h+/k\n}m).fast(:partials)
  end

  it "tells subscribers of a partial's miss and hit" do
    source = <<~ERB.chomp
      <% ActiveSupport::Notifications.subscribed(->(event) { concat event.payload[:cache_hit] }, "render_partial.action_view") { render "x" } %>
    ERB
    expect(cached_twice(source, {"scenes/_x.html.erb" => "<% cache('k') {} %>"})).to match_stock.with_body(/\Amiss\nhit\n/).fast(:partials)
  end

  it "asks the controller for its keys and dependencies" do
    declare = proc do
      fragment_cache_key { "tenant" }
      view_cache_dependency { "theme" }
    end
    source = "<% cache('k') {} %>"
    digest = digest_of(source, "theme")
    expect(cached_twice(source, declare:)).to match_stock.with_body(%r{write views/tenant/scenes/show:#{digest}/k}).skipping(instrumenting)
  end

  %w[RAILS_CACHE_ID RAILS_APP_VERSION].each do |variable|
    it "reads #{variable} on every call" do
      page = cached_twice("<% cache('k') {} %>", between: ->(&render) { PlainApp.with_environment(variable => "v2", &render) })
      expect(page).to match_stock.with_body(%r{write views/scenes/show.*write views/v2/scenes/show}m).skipping(instrumenting)
    end
  end

  it "uses no store when caching is off" do
    expect(cached_twice("<% cache 'k' do %>a<% end %>", caching: false)).to match_stock.with_body("a\na").skipping(instrumenting)
  end

  describe "a collection with cached: true" do
    let(:files) { {"scenes/_x.html.erb" => "<%= x %><%= x_counter %> "} }

    it "reads once and writes once, and renders equal keys once" do
      page = cached_twice("<%= render partial: 'x', collection: %w[a b a], cached: true %>", files)
      expect(page).to match_stock.with_body(/\Aa0 b1 a0 \na0 b1 a0 \nread_multi .*\nwrite_multi .*\nread_multi .*\z/).skipping(instrumenting)
    end

    it "numbers only the misses" do
      source = "<% render partial: 'x', collection: %w[a], cached: true %><%= render partial: 'x', collection: %w[a b c], cached: true %>"
      expect(cached_twice(source, files)).to match_stock.with_body(/\Aa0 b0 c1 \n/).skipping(instrumenting)
    end
  end
end
