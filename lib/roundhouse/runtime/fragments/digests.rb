# frozen_string_literal: true

require_relative "../shared/hmac"

module Roundhouse
  module Runtime
    # The digest in cache keys and ETags. OpenSSL takes longer to set one up than to hash a key.
    module Digests
      module Hashing
        #: (untyped) -> String
        def hexdigest(text)
          digest = Native.sha256([text])&.unpack1("H32") if DIGEST.covers?(self) && ::OpenSSL::Digest::SHA256.equal?(hash_digest_class)
          PATH.verified(digest) { _roundhouse_stock_hexdigest(text) } || _roundhouse_stock_hexdigest(text)
        end
      end

      PATH = Linker::FastPath.new(:digests) #: Linker::FastPath
      PATH.replaces "ActiveSupport::Digest.", with: Hashing
      DIGEST = PATH.guard({"ActiveSupport::Digest." => %i[hash_digest_class]}) #: Linker::Guard
      Hmac.outside_fips(PATH)
      PATH.assumptions.expects("OpenSSL's SHA-256 is the standard one", watching: {"OpenSSL::Digest::SHA256." => %i[hexdigest]}) do
        ::OpenSSL::Digest::SHA256.hexdigest("text") == Native.sha256(["text"])&.unpack1("H*") # standard:disable Lint/DeprecatedOpenSSLConstant -- it is what Rails calls
      end
    end
  end
end
