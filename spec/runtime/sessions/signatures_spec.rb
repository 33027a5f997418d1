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

  it "are the same for any key and digest" do
    ["", "\xFF\0".b, "k" * 64, "k" * 65, "é" * 200, :key].product(%w[SHA1 SHA256 sha256 SHA512 NONE]) do |secret, digest|
      expect_same_outcome { verifier(secret, digest:).generate("text") }
    end
  end
end
