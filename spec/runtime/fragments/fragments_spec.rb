# frozen_string_literal: true

require "support/lanes"

RSpec.describe "fragment caching" do
  kept = /ActionView::Digestor.digest/

  # Each request starts with an empty store, and the page ends with the entries that it wrote.
  def page(source, files: {}, helpers: nil, &body)
    controller = proc do
      self.perform_caching = true
      digests = {}
      helper { define_method(:earlier_digests) { digests } }
      before_action { ActionView::PartialRenderer.collection_cache = self.cache_store = ActiveSupport::Cache::MemoryStore.new }
      class_eval(&body) if body
    end
    entries = %(<% store = controller.cache_store %><%== store.instance_variable_get(:@data).keys.map { |key| "\#{key}=\#{store.read(key)}" }.join(" ") %>)
    # A scene empties Rails' digests before each request. A server keeps them.
    restore = "<% earlier_digests.each { |name, digest| lookup_context.digest_cache[name] = digest } %>"
    save = "<% lookup_context.digest_cache.each_pair { |name, digest| earlier_digests[name] = digest } %>"
    scene("#{restore}#{source}#{save}|#{entries}", files:, controller:, helpers:)
  end

  around do |example|
    store = ActionView::PartialRenderer.collection_cache
    example.run
  ensure
    ActionView::PartialRenderer.collection_cache = store
  end

  describe "keys" do
    it "digests the original source, not the lowered one" do
      partial = %(<% cache "k" do %><%= link_to "a", "/b" %><% end %>)
      digest = ActiveSupport::Digest.hexdigest("#{partial}-")
      expect(page(%(<%= render "item" %>), files: {"scenes/_item.html.erb" => partial})).to match_stock.skipping(kept)
        .with_body(%(<a href="/b">a</a>|views/scenes/_item:#{digest}/k=<a href="/b">a</a>))
    end

    it "skips the block's content_for on a hit" do
      expect(page(%(<% 2.times do %><% cache "k" do %><% content_for :a, "x" %>y<% end %><% end %><%= content_for :a %>)))
        .to match_stock.skipping(kept).with_body(%r{\Ayyx\|views/scenes/show:\h{32}/k=y\z})
    end

    it "follows the caller's template in a partial that was rendered with a block" do
      files = {"scenes/_box.html.erb" => %(<% cache "k" do %><%= yield %><% end %>)}
      expect(page(%(<%= render "box" do %>x<% end %>), files:)).to match_stock.skipping(kept).with_body(%r{\|views/scenes/show:\h{32}/k=x\z})
    end

    it "keys a cached collection, and numbers only its misses" do
      source = %(<%= render partial: "item", collection: %w[a], cached: true %><%= render partial: "item", collection: %w[a b b], cached: true %>)
      expect(page(source, files: {"scenes/_item.html.erb" => "<%= item %><%= item_counter %>"})).to match_stock.skipping(kept)
        .with_body(%r{\Aa0a0b0b0\|views/scenes/_item:\h{32}/a=a0 views/scenes/_item:\h{32}/b=b0\z})
    end

    it "reads RAILS_CACHE_ID and fragment_cache_key on every call" do
      source = %(<% begin; %w[1 2].each do |id| ENV["RAILS_CACHE_ID"] = id %><% cache("k") {} %><% end; ensure ENV.delete("RAILS_CACHE_ID") end %>)
      expect(page(source) { fragment_cache_key { "n#{@count = @count.to_i + 1}" } }).to match_stock.skipping(kept)
        .with_body(%r{views/1/n2/scenes/show:\h{32}/k= views/2/n4/scenes/show})
    end

    it "asks for view_cache_dependencies once on every call" do
      source = %(<%= Array.new(4) { digest_path_from_template(@current_template) }.then { |paths| paths.map { |path| paths.index(path) } }.join %>)
      expect(page(source) { view_cache_dependency { (@list ||= [nil, "a", nil, "b"]).shift } }).to match_stock.on_stock_rails.with_body("0103|")
    end

    it "uses whatever digest Rails now holds" do
      source = <<~ERB.delete("\n")
        <% digests = lookup_context.digest_cache; digests["scenes/show.html"] = "old"; digest_path_from_template(@current_template) << "!" %>
        <%= digest_path_from_template(@current_template) %> <% digests["scenes/show.html"] = "new" %><%= digest_path_from_template(@current_template) %>
      ERB
      expect(page(source)).to match_stock.on_stock_rails.with_body("scenes/show:old scenes/show:new|")
    end
  end

  describe "digests" do
    scanned = /RenderParser#render_calls|ERBTracker#add_dependencies/
    files = {"scenes/_a.html.erb" => %(<%= render "b" if false %>), "scenes/_b.html.erb" => %(<%= render "a" if false %><%= render "gone" if false %>)}

    # Every request digests afresh, as a worker's first does.
    def scanned_page(files)
      page(%(<% lookup_context.digest_cache.clear %><% cache "k" do %><%= render "a" %><% end %>), files:).tap do |scene|
        Roundhouse::Runtime::DependencyScans.scan([ActionView::FileSystemResolver.new(scene.directory)])
      end
    end

    def logged
      before, log = ActionView::Base.logger, StringIO.new
      ActionView::Base.logger = Logger.new(log, level: :error)
      yield
      log.string.scan(/Couldn't find template for digesting: (\S+)/).flatten
    ensure
      ActionView::Base.logger = before
    end

    %i[ERBTracker RubyTracker].each do |tracker|
      it "needs no scan by #{tracker} in the request, through partials and cycles" do
        trackers = ActionView::DependencyTracker
        before = trackers.instance_variable_get(:@trackers)[ActionView::Template.handler_for_extension(:erb)]
        trackers.register_tracker(:erb, trackers.const_get(tracker))
        expect(scanned_page(files)).to match_stock.skipping(scanned).with_body(%r{views/scenes/show:\h{32}/k})
      ensure
        trackers.register_tracker(:erb, before)
      end
    end

    it "logs a missing partial to the request, not at boot" do
      scene = nil
      expect(logged { scene = scanned_page(files) }).to be_empty
      expect(logged { scene.lowered }).to eq(["scenes/gone"]).and eq(logged { scene.stock })
    end

    it "scans a template afresh if it has changed since boot" do
      scene = scanned_page(files)
      before = scene.lowered.body
      File.write(File.join(scene.directory, "scenes/_b.html.erb"), %(<%= render "c" if false %>))
      File.write(File.join(scene.directory, "scenes/_c.html.erb"), "c")
      expect(scene).to match_stock.on_stock_rails.with_body(/\A(?!#{Regexp.escape(before)})/)
    end

    it "leaves a broken template for Rails to report" do
      expect { scanned_page("scenes/_a.html.erb" => "\xFF<%= render 'b' ) %>") }.not_to output.to_stderr
    end
  end
end
