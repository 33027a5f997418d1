# frozen_string_literal: true

require "support/pipeline_app"

RSpec.describe "Turbo's helpers", :pipeline do
  direct = /TagBuilder#method_missing/
  signed_once = /MessageVerifier#generate/

  def page(...) = PipelineApp.scene(:propshaft, ...)

  describe "turbo_frame_tag" do
    it "names a frame after a record, a prefix or plain parts" do
      source = %(<%= turbo_frame_tag Note.new(id: 1), :edit %><%= turbo_frame_tag Note.new %><%= turbo_frame_tag "a", 1 do %><b>x</b><% end %>)
      expect(page(source)).to match_stock.skipping(direct)
        .with_body(%(<turbo-frame id="edit_note_1"></turbo-frame><turbo-frame id="new_note"></turbo-frame><turbo-frame id="a_1"><b>x</b></turbo-frame>))
    end

    it "keeps the order of attributes, drops nil ones, and leaves the caller's hash alone" do
      source = %(<% given = {id: 1, class: nil, data: {a_b: 1}} %><%= turbo_frame_tag("<", src: "/x", target: :_top, **given) { "&" } %><%= given.size %>)
      expect(page(source)).to match_stock.skipping(direct).with_body(%(<turbo-frame id="&lt;" data-a-b="1" src="/x" target="_top">&amp;</turbo-frame>3))
    end

    it "keeps a blank src, and yields the tag builder" do
      expect(page(%(<%= turbo_frame_tag("a", src: "") { |tag| tag.br } %>))).to match_stock.skipping(direct).with_body(%(<turbo-frame id="a" src=""><br></turbo-frame>))
    end

    it "bypasses a view's dom_id" do
      expect(page(%(<%= turbo_frame_tag Note.new(id: 1) %>), setup: %(PagesController.helper { def dom_id(*) = "mine" })))
        .to match_stock.skipping(direct).with_body(/id="note_1"/)
    end

    it "leaves a class, and the builder's escape option, to Turbo" do
      expect(page(%(<%= turbo_frame_tag Note %><%= turbo_frame_tag "<", escape: false %>))).to match_stock.on_stock_rails.with_body(/note".*id="<"/i)
    end
  end

  describe "turbo_stream_from" do
    it "signs a literal name once" do
      expect(page(%(<%= turbo_stream_from "notes", :all, class: "x" %>))).to match_stock.skipping(direct, signed_once)
        .with_body(/\A<turbo-cable-stream-source class="x" channel="Turbo::StreamsChannel" signed-stream-name="#{['"notes:all"'].pack("m0")}--\h{64}"><\/turbo-cable-stream-source>\z/)
    end

    it "reads a record's global id on every call" do
      source = %(<%= GlobalID.parse(Turbo::StreamsChannel.verified_stream_name(turbo_stream_from(Note.new(id: @run), channel: Note)[/name="(.*?)"/, 1])) %>)
      expect(page(source)).to match_stock.skipping(direct, /URI::GID.build/).with_body("gid://pipeline/Note/1")
    end

    it "raises for blank streamables" do
      expect(page(%(<%= turbo_stream_from "a" %><%= turbo_stream_from nil, "" %>))).to match_stock.skipping(direct).raising("ArgumentError", /can't be blank/)
    end
  end

  describe "signed_stream_name" do
    def signing(name, before = nil) = %(<% #{before} %><% signed = Turbo::StreamsChannel.signed_stream_name(#{name}) %><%= signed %> <%= signed.encoding %>)

    it "gives each caller a string of its own" do
      expect(page(signing(":a", %(Turbo::StreamsChannel.signed_stream_name(:a) << "!")))).to match_stock.skipping(signed_once).with_body(/--\h{64} /)
    end

    it "follows a new verifier" do
      runs = page(signing(":a", %(Turbo.instance_variable_set(:@signed_stream_verifier, nil); Turbo.signed_stream_verifier_key = "key\#{@run}")))
      expect(runs.lowered_runs.map(&:body).uniq.size).to eq(2)
      expect(runs).to match_stock.on_stock_rails
    end

    it "follows a key that is replaced in place" do
      setup = %(Turbo.instance_variable_set(:@signed_stream_verifier, nil); Turbo.signed_stream_verifier_key = +"key")
      runs = page(signing(":a", %(Turbo.signed_stream_verifier_key.replace("key\#{@run}"))), setup:)
      expect(runs.lowered_runs.map(&:body).uniq.size).to eq(2)
      expect(runs).to match_stock.on_stock_rails
    end

    it "signs afresh with a secret that is worked out on each use" do
      setup = <<~RUBY
        secret = Module.new { def self.to_str = "tenant\#{$tenant}" }
        Turbo.instance_variable_set(:@signed_stream_verifier, ActiveSupport::MessageVerifier.new(secret, serializer: JSON))
      RUBY
      source = %(<%= [1, 2].map { |tenant| $tenant = tenant; Turbo::StreamsChannel.signed_stream_name(:a) }.uniq.size %>)
      expect(page(source, setup:)).to match_stock.on_stock_rails.with_body("2")
    end

    it "signs afresh with a serializer of the app's" do
      setup = <<~RUBY
        counter = Module.new { def self.dump(_) = (@count = @count.to_i + 1).to_s }
        Turbo.instance_variable_set(:@signed_stream_verifier, ActiveSupport::MessageVerifier.new("key", serializer: counter))
      RUBY
      expect(page(signing(":a"), setup:)).to match_stock.on_stock_rails.with_body(/\AMg==--/)
    end

    it "leaves other names to the verifier" do
      expect(page(["nil", '"é</"', "[]"].map { |name| signing(name) }.join)).to match_stock.on_stock_rails.with_body(/\AbnVsbA==--/)
    end

    it "keeps a bounded number" do
      source = <<~ERB.chomp
        <% names = Roundhouse::Runtime::StreamNames; silence_warnings { names.const_set(:LIMIT, 4) } %>
        <% 9.times { |number| Turbo::StreamsChannel.signed_stream_name(number.to_s) } %><%= names.instance_variable_get(:@signed)&.last.to_h.size <= 4 %>
      ERB
      expect(page(source)).to match_stock.on_stock_rails.with_body(/true\z/)
    end
  end

  it "writes stream actions through the specialised tags" do
    expect(page(%(<%= turbo_stream.update Note.new(id: 1), "<b>x</b>" %><%= turbo_stream.remove "a&b" %>))).to match_stock.skipping(/TagBuilder#tag_option\z/)
      .with_body(%(<turbo-stream action="update" target="note_1"><template><b>x</b></template></turbo-stream><turbo-stream action="remove" target="a&amp;b"></turbo-stream>))
  end

  it "serves a Turbo-Frame request in Turbo's own layout" do
    setup = %(class PagesController; def show = render(inline: request.env["scene.source"], layout: true); end)
    expect(page("<%= turbo_frame_tag :a %>", setup:, env: {"HTTP_TURBO_FRAME" => "a"})).to match_stock.skipping(direct)
      .with_body(%r{\A<html>.*<body>\s*<turbo-frame id="a"></turbo-frame>}m)
  end

  it "has turbo_refreshes_with write to the head slot" do
    expect(page(%(<% turbo_refreshes_with method: :morph %>[<%= content_for :head %>]))).to match_stock.skipping(/TagBuilder#tag_option\z/)
      .with_body(%([<meta name="turbo-refresh-method" content="morph"><meta name="turbo-refresh-scroll" content="reset">]))
  end

  it "renders as a broadcast does, with no dispatch or session" do
    setup = %(BROADCAST = "<%= turbo_frame_tag :a %><%= turbo_stream_from :a %>")
    expect(page("<%= PagesController.render(inline: BROADCAST) %>", setup:)).to match_stock.skipping(direct, signed_once).with_body(/<turbo-frame id="a">.*signed-stream-name/)
  end
end
