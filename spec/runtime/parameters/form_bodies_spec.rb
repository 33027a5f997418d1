# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "a form's body" do
  include CallLanes

  it "has the type that Rack finds" do
    type = "application/x-www-form-urlencoded"
    headers = [nil, type, type.b, "#{type};charset=UTF-8", type.upcase, "#{type}x", "text/plain; a=b"]
    expect(expect_same_outcomes(headers, slow: Rack::MediaType.method(:_roundhouse_stock_type)) { |header| Rack::MediaType.type(header) }).to be > 0.4
  end

  it "is taken apart as Rack does it, within the same limits", if: Roundhouse::RailsVersion.rack_form_pairs? do
    random = Random.new(1)
    pieces = [*["a", "b%5Bc%5D", "=", "=", "&", "&", "+", "%C3%A9", "%ff", ";"] * 4, " ", "%", "%z1", "é"]
    bodies = Array.new(1000) { pieces.sample(random.rand(9), random:).join.b }
    parser = Rack::QueryParser.make_default(8, params_limit: 3, bytesize_limit: 20)
    expect(expect_same_outcomes(bodies, slow: parser.method(:each_query_pair)) { |body| parser.parse_query_pairs(body, "&") }).to be > 0.5
    unset = Rack::QueryParser.make_default(8, bytesize_limit: nil)
    ["", "a=1"].each { |body| expect_same_outcome { unset.parse_query_pairs(body, "&") } }
  end
end
