# frozen_string_literal: true

require "support/rendering"

RSpec.describe "capture and content_for" do
  include Rendering

  def write(body) = match_stock.with_body(body).skipping(Rendering::STOCK_APPEND)

  def safe(text) = %(ActiveSupport::SafeBuffer(UTF-8, safe) #{text.inspect})

  it "writes to the captured string inside a block, and to the page after it" do
    source = %(<%= "a" %><% inner = capture do %><%= "b" %><%= tag.i do %><%= tag.u "c" %><% end %><% end %><%= "d" %>[<%= inner %>])
    expect(scene(source)).to write("ad[b<i><u>c</u></i>]").folded
  end

  it "keeps one buffer, and swaps the string inside it" do
    source = %(<% buffer, raw = output_buffer, output_buffer.raw_buffer %><%= capture do %><%= buffer.equal?(output_buffer) %> <%= raw.equal?(buffer.raw_buffer) %><% end %>)
    expect(scene(source)).to write("true false")
  end

  it "goes back to the page when a block raises" do
    expect(scene(%(<% begin; capture do %><%= "lost" %><% raise "no"; end; rescue; end %><%= "kept" %>))).to write("kept")
  end

  it "gives nil for a value that is not text" do
    expect(scene("<%= probe capture { 5 } %>")).to write("NilClass() nil")
  end

  it "escapes a block's own string" do
    expect(scene("<%= probe capture { '<' } %>")).to write(safe("&lt;"))
  end

  it "uses a block's value when it wrote only whitespace" do
    expect(scene("<%= probe(capture { concat ' '; 'value' }) %>")).to write(safe("value"))
  end

  it "escapes what content_for is given, and appends it" do
    expect(scene("<% 2.times { content_for :t, 'a&b' } %><%= content_for :t %>")).to write("a&amp;ba&amp;b")
  end

  it "stores a string unescaped with flush: true" do
    expect(scene("<% content_for :t, 'x'; content_for :t, 'a&b', flush: true %><%= content_for :t %>")).to write("a&b")
  end

  it "reads a blank slot as nil, and yields it as an empty safe string" do
    page = scene("<% content_for :t, ' ' %><%= probe content_for(:t) %> <%= probe yield(:unset).encode('UTF-8').html_safe %> <%= yield(:unset).html_safe? %>")
    expect(page).to write("NilClass() nil #{safe("")} true")
  end

  it "carries a partial's content_for to the layout" do
    files = {"scenes/_x.erb" => "<% content_for :head do %><%= '<' %><% end %>x", "layouts/scenes.erb" => "<%= yield :head %>|<%= yield %>"}
    expect(scene("<%= render 'x' %>", files:)).to write("&lt;|x").fast(:partials)
  end

  it "writes to the other buffer inside with_output_buffer" do
    expect(scene("<% other = with_output_buffer do %><%= 'a' %><% end %><%= 'b' %><%= other.to_s %>")).to write("ba")
  end

  it "runs a block kept from one template inside another" do
    files = {"scenes/_x.erb" => "(<%= capture(1, &block) %>)"}
    expect(scene("<% block = proc do |n| %><%= tag.b n %><% end %><%= render 'x', block: %>", files:)).to write("(<b>1</b>)").fast(:partials)
  end
end
