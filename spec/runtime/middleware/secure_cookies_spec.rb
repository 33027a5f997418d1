# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "force_ssl's cookies" do
  include CallLanes

  it "get the `secure` flag unless they have it" do
    ssl = ActionDispatch::SSL.new(nil)
    cookies = [nil, "a=1", "a=1; secure; httponly", "a=1; secure", "a=1; secure; httponly\nb=2", "a=1; Secure;", ["a=1; secure; httponly", "b=2"], "a=é; secure;"]
    share = expect_same_outcomes(cookies, slow: ssl.method(:_roundhouse_stock_flag_cookies_as_secure!)) do |cookie|
      {Rack::SET_COOKIE => cookie}.compact.tap { |headers| ssl.__send__(:flag_cookies_as_secure!, headers) }.to_a
    end
    expect(share).to eq 0.25
  end
end
