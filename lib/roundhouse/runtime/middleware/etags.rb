# frozen_string_literal: true

require "openssl"

module Roundhouse
  module Runtime
    module Middleware
      # The digest in a response's ETag. Ruby's own SHA-256 does not use the processor's instructions for it.
      module Etags
        OF_NOTHING = Native.sha256([]).freeze #: String?

        # Rack 3's is given an array.
        module List
          private

          #: (untyped) -> untyped
          def digest_body(body)
            digest = Native.sha256(body) if PATH.active?
            # An empty body gets no tag.
            tag = digest.unpack1("H32") if digest && digest != OF_NOTHING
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
