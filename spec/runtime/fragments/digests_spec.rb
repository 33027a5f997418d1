# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "ActiveSupport::Digest" do
  include CallLanes

  it "gives Rails' digest without OpenSSL, for any string" do
    ["", "views/a/1", "é", "\xFF".b, "a".encode("UTF-16LE")].each { |text| lowered(skipping: /OpenSSL::Digest/) { ActiveSupport::Digest.hexdigest(text) } }
    expect(kept { outcome { ActiveSupport::Digest.hexdigest(nil) } }.first).to be TypeError
  end

  it "follows a patch to the method that Rails calls" do
    stock = OpenSSL::Digest::SHA256.method(:hexdigest)
    Kernel.silence_warnings { OpenSSL::Digest::SHA256.define_singleton_method(:hexdigest) { |_| "patched" } }
    expect(ActiveSupport::Digest.hexdigest("a")).to eq "patched"
  ensure
    Kernel.silence_warnings { OpenSSL::Digest::SHA256.define_singleton_method(:hexdigest, stock.unbind) }
  end

  it "follows another digest class" do
    usual, ActiveSupport::Digest.hash_digest_class = ActiveSupport::Digest.hash_digest_class, OpenSSL::Digest::MD5
    expect(kept { ActiveSupport::Digest.hexdigest("a") }).to eq OpenSSL::Digest::MD5.hexdigest("a")
  ensure
    ActiveSupport::Digest.hash_digest_class = usual
  end
end
