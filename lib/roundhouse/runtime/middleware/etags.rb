# frozen_string_literal: true

require "openssl"

module Roundhouse
  module Runtime
    module Middleware
      # The digest in a response's ETag. OpenSSL's SHA-256 uses the processor's instructions for it, and Ruby's own does not.
      module Etags
        module ETag
          private

          #: (untyped) -> untyped
          def digest_body(body)
            return _roundhouse_stock_digest_body(body) unless PATH.active?

            parts = [] if RailsVersion.etag_buffers_body?
            digest = nil #: OpenSSL::Digest?
            body.each do |part|
              parts&.push(part)
              digest = (digest || ::OpenSSL::Digest.new("SHA256")).update(part) unless part.empty?
            end
            tag = digest&.hexdigest&.byteslice(0, 32)
            PATH.verified(parts ? [tag, parts] : tag) { _roundhouse_stock_digest_body(parts || body) }
          end
        end

        PATH = Linker::FastPath.new(:etags) #: Linker::FastPath
        PATH.replaces "Rack::ETag", with: ETag
      end
    end
  end
end
