# frozen_string_literal: true

require "support/lanes"

RSpec.describe "stylesheet and script tags" do
  recorded = /Hash#extract!/

  # Ends the page with the link header and the early hints.
  def page(source, **)
    scene(%(<% hints = []; request.env["rack.early_hints"] = hints.method(:<<) %>#{source}|<%== response.headers["link"] %>|<%== hints.map(&:values).join(" + ") %>), **)
  end

  def nonce(ruby) = %(<% request.content_security_policy_nonce_generator = ->(_) { #{ruby} } %>)

  def with_setting(name, value)
    before = ActionView::Helpers::AssetTagHelper.public_send(name)
    ActionView::Helpers::AssetTagHelper.public_send(:"#{name}=", value)
    yield
  ensure
    ActionView::Helpers::AssetTagHelper.public_send(:"#{name}=", before)
  end

  it "sends early hints and appends to the link header, once for each distinct source" do
    links = %w[a b].map { |name| "</stylesheets/#{name}.css>; rel=preload; as=style; nopush" }.join(",")
    expect(page(%(<% response.headers["link"] = "<x>" %><%= stylesheet_link_tag "a", "b", "a" %>))).to match_stock.skipping(recorded)
      .with_body(%(<link rel="stylesheet" href="/stylesheets/a.css" />\n<link rel="stylesheet" href="/stylesheets/b.css" />|<x>,#{links}|#{links}))
  end

  it "stops the link header at about 1,000 bytes, but not the hints" do
    source = %(<% 40.times { |number| javascript_include_tag "s\#{number}" } %><%= response.headers["link"].bytesize %> <%= hints.size %>)
    expect(page(source)).to match_stock.skipping(recorded).with_body(/\A9\d\d 40\|/)
  end

  it "preloads neither a deferred script nor one that opts out" do
    expect(page(%(<%= javascript_include_tag "a", defer: true %><%= javascript_include_tag "b", preload_links_header: false %>))).to match_stock.skipping(recorded)
      .with_body(%(<script src="/javascripts/a.js" defer="defer"></script><script src="/javascripts/b.js"></script>||))
  end

  it "never repeats one request's nonce in another" do
    source = %(#{nonce("@nonce")}<%= javascript_include_tag "a", nonce: true %>)
    expect(page(source, assigns: {nonce: "first"})).to match_stock.skipping(recorded).with_body(/nonce="first"/)
    expect(page(source, assigns: {nonce: "<2nd>"})).to match_stock.skipping(recorded).with_body(/\A(?!.*first).*nonce="&lt;2nd&gt;"/)
  end

  it "omits a nil nonce, having asked for it as often as Rails does" do
    expect(page(%(<% asked = 0 %>#{nonce("asked += 1; nil")}<%= stylesheet_link_tag "a", nonce: true %><%= asked %>))).to match_stock.skipping(recorded)
      .with_body(%r{a.css" />[12]\|})
  end

  it "follows Rails' settings when they change" do
    styles = page(%(#{nonce('"n"')}<%= stylesheet_link_tag "a" %><%= javascript_include_tag "a" %>))
    expect(styles).to match_stock.skipping(recorded).with_body(/\A(?!.*(media|nonce)).*rel=preload/)
    with_setting(:preload_links_header, false) { expect(styles).to match_stock.skipping(recorded).with_body(/\|\|\z/) }
    with_setting(:apply_stylesheet_media_default, true) { expect(styles).to match_stock.skipping(recorded).with_body(/media="screen"/) }
    next unless Roundhouse::RailsVersion.automatic_nonces?

    with_setting(:auto_include_nonce_for_styles, true) { expect(styles).to match_stock.skipping(recorded).with_body(/css" nonce="n".*js">/) }
    with_setting(:auto_include_nonce_for_scripts, true) { expect(styles).to match_stock.skipping(recorded).with_body(/css" \/>.*js" nonce="n">/) }
  end

  it "tells apart options that are equal as hashes" do
    source = [%(a: 1, b: "<"), %(b: "<", a: 1), %(b: "<".html_safe, a: 1)].map { |options| %(<%= javascript_include_tag "/s", #{options} %>) }.join
    expect(page(source)).to match_stock.skipping(recorded).with_body(/a="1" b="&lt;".*b="&lt;" a="1".*b="<" a="1"/)
  end

  it "neither changes nor holds on to the caller's options and result" do
    source = <<~ERB.delete("\n")
      <% options = {host: +"one", crossorigin: true}; stylesheet_link_tag("a", options) << "!"; options[:host].replace("two") %>
      <%= stylesheet_link_tag "a", host: "one", crossorigin: true %><%= options.size %>
    ERB
    expect(page(source)).to match_stock.skipping(recorded).with_body(%r{\A<link rel="stylesheet" crossorigin="anonymous" href="http://one/stylesheets/a.css" />2})
  end

  it "calls the view's own path, header and tag helpers" do
    helpers = proc do
      def stylesheet_link_tag(*sources) = super(*sources, title: "t")

      def path_to_stylesheet(source, options) = "/#{source}/#{options.delete(:extname)}"

      def send_preload_links_header(links) = concat(links.size.to_s)
    end
    expect(page(%(<%= stylesheet_link_tag "a" %>), helpers:)).to match_stock.skipping(recorded).with_body(%(1<link rel="stylesheet" href="/a/" title="t" />||))
  end

  it "keeps an override's edit of a path option out of later calls" do
    helpers = proc do
      def path_to_stylesheet(source, options) = "http://#{options[:host].prepend("#{@tenant}.")}/#{source}"
    end
    source = %(<% %w[a b].each do |tenant| @tenant = tenant %><%= stylesheet_link_tag "s", host: (host = +"cdn") %><%= host %><% end %>)
    expect(page(source, helpers:)).to match_stock.skipping(recorded).with_body(%r{"http://a.cdn/s" />a.cdn<link.*"http://b.cdn/s" />b.cdn\|})
  end

  it "reads a setting that a helper overrides privately" do
    helpers = proc do
      private

      def preload_links_header = false

      def apply_stylesheet_media_default = true
    end
    expect(page(%(<%= stylesheet_link_tag "a" %>), helpers:)).to match_stock.skipping(recorded).with_body(/media="screen" \/>\|\|\z/)
  end

  it "leaves a view with its own `tag` to Rails" do
    expect(page(%(<%= stylesheet_link_tag "a" %>), helpers: proc { def tag(*) = "mine" })).to match_stock.on_stock_rails.with_body(/\Amine\|/)
  end

  it "lets a timeout through while it records" do
    interruption = stub_const("Interruption", Class.new(RuntimeError))
    view = ApplicationController.new.view_context
    interrupting = TracePoint.new(:call) { |point| raise interruption if point.method_id == :cut }
    expect { interrupting.enable(target_thread: Thread.current) { view.stylesheet_link_tag("a", media: "interrupted") } }.to raise_error(interruption)
  end

  it "runs stock once it has recorded its limit of options" do
    stub_const("Roundhouse::Runtime::AssetTags::LIMIT", 2)
    expect(page(%(<% 5.times do |id| %><%= stylesheet_link_tag("a", id:) %><% end %>))).to match_stock.on_stock_rails.with_body(/id="4"/)
    expect(Roundhouse::Runtime::AssetTags.instance_variable_get(:@plans).size).to eq(2)
  end

  it "agrees with Rails on arbitrary sources, options and nonces" do
    random = Random.new(6)
    keys = %w[media nonce nonce crossorigin integrity nopush defer async type preload_links_header href src rel host protocol extname skip_pipeline data class]
    values = [nil, true, true, false, "", "module", :module, "a\"<", "<b>".html_safe, "é", "\xFF", "é".b, 1, 1.5, %w[a b], {a_b: 1, c: "<"}, {a: [1]}]
    sources = ["a", "a", :b, "/b".b, "/c?d&e", "https://h/x", "//h/x", "data:x", "", "é", "<".html_safe, nil]
    calls = Array.new(400) do
      options = Array.new(random.rand(4)) { [keys.sample(random:).then { |key| [key, key.to_sym].sample(random:) }, values.sample(random:)] }.to_h
      [%i[stylesheet_link_tag javascript_include_tag].sample(random:), Array.new([0, 1, 1, 1, 2].sample(random:)) { sources.sample(random:) } << options, values.sample(random:)]
    end
    source = <<~ERB
      <% @calls.each do |helper, arguments, nonce| %>
      <% request.delete_header("action_dispatch.content_security_policy_nonce"); response.headers.delete("link") %>#{nonce("nonce")}
      <%= probe((send(helper, *arguments) rescue $!.class.name)) %> <%= probe response.headers["link"] %>
      <% end %>
    ERB
    mixed = scene(source, assigns: {calls:})
    expect(mixed).to match_stock.on_stock_rails.with_body(/modulepreload|crossorigin=anonymous/)
    expect(mixed.lowered.calls).to include(/AssetTagPlan#tag/, /AssetTagPlan#by_rails_with/)
  end
end
