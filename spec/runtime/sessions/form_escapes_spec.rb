# frozen_string_literal: true

require "support/call_lanes"
require "support/rendering"

RSpec.describe "Rack's escapes" do
  include CallLanes
  include Rendering

  let(:texts) do
    random = Random.new(1)
    pieces = [*(0..127).map(&:chr), *["%", "%2", "%2F", "%c3%A9", "%ff", "%00", "%zz", "+", "%2B", "é", "😀"] * 6, "\xFF"]
    encodings = [*[Encoding::UTF_8] * 6, Encoding::BINARY, Encoding::ISO_8859_1, Encoding::UTF_16LE]
    [nil, 1, :"a b", "a b".html_safe, *Array.new(2000) { pieces.sample(random.rand(6), random:).map(&:b).join.force_encoding(encodings.sample(random:)) }]
  end

  it "escape generated text as Ruby does" do
    expect(expect_same_outcomes(texts, slow: URI.method(:encode_www_form_component)) { |text| Rack::Utils.escape(text) }).to be > 0.7
  end

  it "unescape it as Ruby does, errors included" do
    expect(expect_same_outcomes(texts, slow: URI.method(:decode_www_form_component)) { |text| Rack::Utils.unescape(text) }).to be > 0.5
    expect(kept { Rack::Utils.unescape("%E9", Encoding::ISO_8859_1) }.encode("UTF-8")).to eq "é"
  end

  it "keep a cookie's value out of its attributes and other headers" do
    page = action_scene({}) do
      response.set_cookie("a", "1; Domain=evil\r\nX: é")
      render plain: response.headers["set-cookie"]
    end
    expect(page).to match_stock.with_body("a=1%3B+Domain%3Devil%0D%0AX%3A+%C3%A9").skipping(/URI\.encode_www_form_component/)
  end

  it "give way to a patch to URI" do
    in_own_process do
      URI.singleton_class.prepend(Module.new { def encode_www_form_component(text, *) = (text == "mine") ? "yours" : super })
      expect(Rack::Utils.escape("mine")).to eq "yours"
    end
  end
end
