# frozen_string_literal: true

require "openssl"
require_relative "../shared/hmac"

module Roundhouse
  module Runtime
    module Sessions
      # The HMAC of a signed cookie, a signed id or an Active Storage URL. Rails still compares it, in constant time.
      module Signatures
        HEX_LENGTHS = {"SHA1" => 40, "SHA256" => 64}.freeze #: Hash[untyped, Integer]

        module Verifier
          private

          #: (untyped) -> String
          def generate_digest(data)
            digest = Signatures.sign(@digest, @secret, data) if PATH.active?
            PATH.verified(digest) { _roundhouse_stock_generate_digest(data) } || _roundhouse_stock_generate_digest(data)
          end

          # Rails makes an OpenSSL digest to ask, and a jar of signed cookies has a new verifier for each request.
          #: () -> Integer
          def digest_length_in_hex
            @digest_length_in_hex ||= (HEX_LENGTHS[@digest] if PATH.active?) || _roundhouse_stock_digest_length_in_hex
          end
        end

        PATH = Linker::FastPath.new(:signatures) #: Linker::FastPath
        PATH.replaces "ActiveSupport::MessageVerifier", with: Verifier
        Hmac.outside_fips(PATH)
        PATH.assumptions.expects("OpenSSL gives the same signatures", watching: {"OpenSSL::HMAC." => %i[hexdigest]}) do
          %w[SHA1 SHA256].all? { |name| (digest = ::OpenSSL::HMAC.hexdigest(name, "key", "text")) == sign(name, "key", "text") && digest.encoding == Encoding::BINARY }
        end

        # Releases of OpenSSL differ on an empty key.
        #: (untyped, untyped, untyped) -> String?
        def self.sign(name, secret, data)
          return unless String === secret && !secret.empty? && String === data

          digest = case name
          when "SHA1" then Native.hmac_sha1(secret, data)
          when "SHA256" then Native.hmac_sha256(secret, data)
          end
          digest.unpack1("H*").to_s.force_encoding(Encoding::BINARY) if digest
        end
      end
    end
  end
end
