# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "freshness" do
  include RequestLanes

  let(:date) { "Sun, 06 Nov 1994 08:49:37 GMT" }

  it "needs no date parsed when the client sends back the one that it was given" do
    routes = routes_to { def show = stale?(last_modified: Time.utc(1994, 11, 6, 8, 49, 37)) && render(plain: "a") }
    expect(same_exchange(routes, "/show", "HTTP_IF_MODIFIED_SINCE" => date, :skipping => [/#if_modified_since/]).status).to eq 304
    expect(same_exchange(routes, "/show", "HTTP_IF_MODIFIED_SINCE" => date.sub("37", "36")).status).to eq 200
  end

  it "is Rails' verdict for any validators" do
    dates = [nil, date, date.sub("94", "95"), date.sub("06 Nov", "31 Feb"), date.sub("06", "32"), date.sub("08", "25"), date.downcase, "soon"]
    cases = dates.product(dates, [nil, '"a"', '"b", "a"', "*"], [nil, '"a"', '"c"'], [true, false])
    settings = ActionDispatch::Http::Cache::Request
    strict = settings.try(:strict_freshness)
    share = expect_same_outcomes(cases, slow: settings.instance_method(:_roundhouse_stock_fresh?)) do |since, modified, tags, tag, strictly|
      settings.try(:strict_freshness=, strictly)
      request = ActionDispatch::Request.new({"HTTP_IF_MODIFIED_SINCE" => since, "HTTP_IF_NONE_MATCH" => tags}.compact)
      request.fresh?(ActionDispatch::Response.new(200, {"Last-Modified" => modified, "ETag" => tag}.compact))
    end
    expect(share).to be > 0.04
  ensure
    settings.try(:strict_freshness=, strict)
  end
end
