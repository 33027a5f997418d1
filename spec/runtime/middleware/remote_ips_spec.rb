# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "remote_ip" do
  include CallLanes

  def remote_ip(address, forwarded = nil, client = nil, proxies: nil)
    env = {"REMOTE_ADDR" => address, "HTTP_X_FORWARDED_FOR" => forwarded, "HTTP_CLIENT_IP" => client}.compact
    ActionDispatch::RemoteIp.new(->(seen) { ActionDispatch::Request.new(seen).remote_ip }, true, proxies).call(env)
  end

  it "is the nearest address that is no trusted proxy" do
    expect(lowered(skipping: /IPAddr#in_addr/) { remote_ip("10.0.0.1", "203.0.113.9") }).to eq "203.0.113.9"
  end

  it "is found in one pass over X-Forwarded-For, unless Rack is told to ignore that" do
    headers = ["1.1.1.1, 203.0.113.9, 10.0.0.2", "10.0.0.3, 10.0.0.2"]
    expect(lowered(skipping: /GetIp#filter_proxies/) { headers.product(%w[10.0.0.1 8.8.8.8]).map { |header, peer| remote_ip(peer, header) } })
      .to eq %w[203.0.113.9 203.0.113.9 10.0.0.3 8.8.8.8]
    ["", "1.1.1.1, ", ", 1.1.1.1", "1.1.1.1,2.2.2.2", "1.1.1.1, , 2.2.2.2"].each { |header| expect_same_outcome { remote_ip("10.0.0.1", header) } }
    Rack::Request.with(forwarded_priority: [:forwarded]) { expect_same_outcome { remote_ip("10.0.0.1", "1.1.1.1") } } unless Roundhouse::RailsVersion.rack2?
  end

  it "follows a request that finds forwarded addresses elsewhere" do
    relayed = Class.new(ActionDispatch::Request) { private def get_http_forwarded(_) = ["8.8.8.8"] }
    expect_same_outcome { ActionDispatch::RemoteIp::GetIp.new(relayed.new("REMOTE_ADDR" => "10.0.0.1"), true, ActionDispatch::RemoteIp::TRUSTED_PROXIES).to_s }
  end

  it "refuses headers that disagree" do
    expect { kept { remote_ip("10.0.0.1", "203.0.113.9", "203.0.113.8") } }.to raise_error(ActionDispatch::RemoteIp::IpSpoofAttackError)
  end

  it "asks an app's own kind of proxy about a peer that came directly" do
    expect(kept { [].tap { |asked| remote_ip("203.0.113.1", proxies: [->(ip) { !asked.push(ip) }]) } }).to eq %w[203.0.113.1]
  end

  it "shows an app's own kinds of proxy the address as text" do
    proxies = [IPAddr.new("203.0.113.0/24"), "198.51.100.1", /\A192\./, ->(ip) { ip.end_with?(".7") }]
    expect(kept { remote_ip("203.0.113.1", "1.1.1.1, 8.8.8.8, 9.9.9.7, 192.0.2.1, 198.51.100.1", proxies:) }).to eq "8.8.8.8"
  end

  it "matches Rails on generated headers" do
    random = Random.new(1)
    bytes = [0, 1, 9, 10, 16, 31, 32, 99, 127, 168, 169, 172, 192, 199, 249, 254, 255]
    odd = ["::1", "fe80::1", "2001:db8::1", "1.2.3", "1.2.3.256", "01.2.3.4", "1.2.3.4/8", "1.2.3.4/32", "1.2.3.4:80", "1.2.3.4\n", " ", "", "unknown", "\xFF".b, "١.2.3.4"]
    address = -> { (random.rand < 0.15) ? odd.sample(random:).b : Array.new(4) { bytes.sample(random:) }.join(".") }
    cases = Array.new(1500) { [address.call, (Array.new(random.rand(1..3)) { address.call }.join(", ") if random.rand < 0.5), (address.call if random.rand < 0.1)] }
    expect(expect_same_outcomes(cases, slow: IPAddr.instance_method(:in_addr)) { |headers| remote_ip(*headers) }).to be > 0.4
  end
end
