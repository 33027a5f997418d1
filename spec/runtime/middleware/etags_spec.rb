# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "ETags" do
  include CallLanes

  def respond(parts, headers = {})
    _, headers, body = Rack::ETag.new(->(_) { [200, headers.dup, parts.dup] }).call({})
    [headers["etag"], headers["cache-control"], body.to_enum.to_a]
  end

  it "are Rack's for any parts, and absent for an empty body" do
    random = Random.new(1)
    bodies = [[], [""], ["é", "", "\xFF".b], ["<p>".html_safe], [1]] + Array.new(100) { Array.new(random.rand(4)) { random.bytes(random.rand(300)) } }
    expect(expect_same_outcomes(bodies, slow: Rack::ETag.instance_method(:_roundhouse_stock_digest_body)) { |parts| respond(parts) }).to be > 0.6
    expect(respond(%w[a bc]).first).to eq 'W/"ba7816bf8f01cfea414140de5dae2223"'
  end

  it "leave an app's own alone" do
    expect(kept { respond(["a"], {"etag" => "mine"}) }.first).to eq "mine"
  end
end
