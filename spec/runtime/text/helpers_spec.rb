# frozen_string_literal: true

require "support/markup_calls"
require "support/rendering"

RSpec.describe "pluralize and truncate" do
  def each_value(call) = (MarkupCalls::PLAIN_VALUES + MarkupCalls::ODD_VALUES.grep_v(/Subject/)).map { "<%= probe((#{format(call, _1)} rescue $!.class)) %>" }.join("\n")

  it "truncates and escapes as Rails does" do
    expect(scene(%(<%= truncate "<b>old and long", length: 9, separator: " " %>))).to match_stock.with_body("&lt;b&gt;old...").skipping(/#html_escape\z/)
    ["truncate(%s)", "truncate(%s, length: 2, omission: '<')", "truncate(%s, escape: false)"].each do |call|
      expect(scene(each_value(call))).to match_stock.on_stock_rails
    end
  end

  it "pluralises as Rails does, for any count and word" do
    page = scene(%(<%= pluralize 1, "person" %> <%= pluralize 2, "person" %> <%= pluralize 0, "ox", plural: "<" %>))
    expect(page).to match_stock.with_body("1 person 2 people 0 &lt;").on_stock_rails
    expect(page.lowered.calls).to include("roundhouse:helpers")
    ["pluralize(%s, 'é')", "pluralize(2, %s)", "pluralize(1, %s)", "pluralize(2, 'a', %s)"].each { expect(scene(each_value(_1))).to match_stock.on_stock_rails }
  end
end
