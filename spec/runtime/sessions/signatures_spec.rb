# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "signed messages" do
  include CallLanes

  def verifier(secret = "secret", **) = ActiveSupport::MessageVerifier.new(secret, serializer: JSON, **)

  %w[SHA1 SHA256].each do |digest|
    it "are signed with #{digest} as on Rails, and refused once altered" do
      signed = lowered(skipping: /\A#hexdigest/) { verifier(digest:).generate({"id" => "é"}, purpose: :login) }
      expect(lowered(skipping: /\A#hexdigest/) { verifier(digest:).verified(signed, purpose: :login) }).to eq("id" => "é")

      altered = [signed.swapcase, signed.chop, signed.succ, "x#{signed}"]
      expect(kept { altered.map { |text| verifier(digest:).verified(text, purpose: :login) } }).to all be_nil
      expect(kept { verifier("other", digest:).verified(signed, purpose: :login) }).to be_nil
    end

    it "have a #{digest} digest in OpenSSL's encoding" do
      expect(lowered(skipping: /\A#hexdigest/) { verifier(digest:).send(:generate_digest, "a") }.encoding).to be Encoding::BINARY
    end
  end

  it "expire when they do on Rails" do
    signed = [2245, 2005].map { |year| verifier.generate("text", expires_at: Time.utc(year)) }
    expect(lowered(skipping: /\A#xmlschema|\A#iso8601/) { signed.map { |text| verifier.verified(text) } }).to eq ["text", nil]

    days = %w[2044 2045 1999].product(%w[01 02 04 12 13], %w[00 01 28 29 30 31 32]).map { |fields| fields.join("-") }
    stamps = days.product(%w[T00:00:00.000Z T23:59:59.999Z T24:00:00.000Z T23:59:60.000Z T12:00:00Z T12:00:00.000+01:00]).map(&:join)
    slow = ActiveSupport::MessageVerifier.instance_method(:_roundhouse_stock_parse_expiry)
    expect(expect_same_outcomes(stamps, slow:) { |stamp| verifier.send(:parse_expiry, stamp).inspect }).to be > 0.05
  end

  it "are the same for any key and digest" do
    ["", "\xFF\0".b, "k" * 64, "k" * 65, "é" * 200, :key].product(%w[SHA1 SHA256 sha256 SHA512 NONE]) do |secret, digest|
      expect_same_outcome { verifier(secret, digest:).generate("text") }
    end
  end
end
