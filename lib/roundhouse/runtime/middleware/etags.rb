# frozen_string_literal: true

require "openssl"

module Roundhouse
  module Runtime
    module Middleware
      # The digest in a response's ETag. Ruby's own SHA-256 does not use the processor's instructions for it.
      module Etags
        # Rack 3's is given an array.
        module List
          private

          #: (untyped) -> untyped
          def digest_body(body)
            tag = Native.etag_digest(body) if PATH.active?
            PATH.verified(tag) { _roundhouse_stock_digest_body(body) } || _roundhouse_stock_digest_body(body)
          end
        end

        # Rack 2's is given a body that can be read only once, and keeps its parts.
        module Stream
          private

          #: (untyped) -> untyped
          def digest_body(body)
            return _roundhouse_stock_digest_body(body) unless PATH.active?

            parts = []
            digest = nil #: OpenSSL::Digest?
            body.each do |part|
              parts << part
              digest = (digest || ::OpenSSL::Digest.new("SHA256")).update(part) unless part.empty?
            end
            PATH.verified([digest&.hexdigest&.byteslice(0, 32), parts]) { _roundhouse_stock_digest_body(parts) }
          end
        end

        PATH = Linker::FastPath.new(:etags) #: Linker::FastPath
        PATH.replaces "Rack::ETag", with: RailsVersion.rack2? ? Stream : List
      end
    end
  end
end
