# frozen_string_literal: true

module Roundhouse
  module Runtime
    # What a path assumes when it takes an HMAC with the extension in place of OpenSSL.
    module Hmac
      # Where the law names the library that must do it, OpenSSL does.
      #: (Linker::FastPath) -> void
      def self.outside_fips(path) = path.assumptions.expects("OpenSSL is not in FIPS mode") { !::OpenSSL.fips_mode }

      #: (Linker::FastPath) -> void
      def self.use_in(path)
        outside_fips(path)
        path.assumptions.expects("OpenSSL gives the same HMAC", watching: {"OpenSSL::HMAC." => %i[digest]}) do
          ::OpenSSL::HMAC.digest("SHA256", "key", "text") == Native.hmac_sha256("key", "text")
        end
      end
    end
  end
end
