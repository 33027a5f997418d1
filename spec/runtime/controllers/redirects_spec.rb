# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "redirects" do
  include RequestLanes

  let(:routes) { routes_to { def leave = redirect_to(params[:to], allow_other_host: false, notice: "Gone") } }

  it "accept a plain URL on the request's host without parsing it" do
    page = same_exchange(stack(routes), "/leave?to=/articles/1", skipping: [/#URI\z/, /URI::Generic#to_s/])
    expect([page.status, header(page, "location")]).to eq [302, "https://example.org/articles/1"]
  end

  it "log the location that Rails logs" do
    urls = %w[http:// https:// HTTP://].product(%w[a.test A.test a.test:80 a.test:443 a.test:3000 a.test:03000 u:p@a.test], ["", "/", "/a/../1.x", "/?token=a", "/#b", "/é", "/ "])
    slow = ActionDispatch::Response.instance_method(:_roundhouse_stock_parameter_filtered_location)
    request = ActionDispatch::Request.new(env_for("/", "action_dispatch.parameter_filter" => [:token]))
    share = expect_same_outcomes(urls.map(&:join), slow:) do |url|
      ActionDispatch::Response.new(302, "Location" => url).tap { |response| response.request = request }.filtered_location
    end
    expect(share).to be > 0.05
  end

  it "refuse whatever Rails refuses" do
    random = Random.new(1)
    starts = ["https://", "http://", "https://", "//", "HTTPS://", "https:/", "https:///", "javascript://"]
    hosts = ["example.org", "example.org", "example.org", "evil.test", "example.org.evil.test", "EXAMPLE.org", "example.org@evil.test", "example.org:81", "example.org:x", ""]
    rests = ["/", "/a/1", "/", "\\@evil.test", "/\\evil.test", "@evil.test/", "?a=b", '#@evil.test', "%2f", " ", "\n", "é", ".evil.test/"]
    urls = Array.new(600) { starts.sample(random:) + hosts.sample(random:) + rests.sample(random.rand(1..2), random:).join }
    controller = ActionController::Base.new.tap { |one| one.set_request!(ActionDispatch::Request.new(env_for("/"))) }
    slow = ActionController::Redirecting.instance_method(:_roundhouse_stock__url_host_allowed?)
    expect(expect_same_outcomes(urls, slow:) { |url| controller.url_from(url) }).to be > 0.01
    expect(same_exchange(routes, "/leave?to=https://evil.test/").error.first).to be <= ActionController::Redirecting::UnsafeRedirectError
  end
end
