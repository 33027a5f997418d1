# frozen_string_literal: true

require "openssl"
require "uri"
require_relative "../shared/hmac"
require_relative "../shared/strings"

module Roundhouse
  module Runtime
    module Sessions
      # Each forgery token's HMAC, mask and encoding, and the path that it signs. No token or secret is kept, and comparing stays Rails' own.
      module CsrfTokens
        # A path that URI.parse would return whole.
        PLAIN_PATH = %r{\A/(?!/)[\w./-]*\z} #: Regexp

        module RequestForgeryProtection
          private

          #: (untyped, untyped) -> String
          def csrf_token_hmac(session, identifier)
            return _roundhouse_stock_csrf_token_hmac(session, identifier) unless PATH.active? && String === identifier

            PATH.verified(Native.hmac_sha256(real_csrf_token(session), identifier)) { _roundhouse_stock_csrf_token_hmac(session, identifier) }
          end

          #: (untyped) -> String
          def mask_token(token)
            length = ::ActionController::RequestForgeryProtection::AUTHENTICITY_TOKEN_LENGTH
            return _roundhouse_stock_mask_token(token) unless MASKING.covers?(self) && token.instance_of?(String) && token.bytesize == length

            pad = ::SecureRandom.random_bytes(length)
            Native.mask_token(pad, token) || encode_csrf_token(pad + xor_byte_strings(pad, token))
          end

          #: (untyped) -> String
          def decode_csrf_token(token)
            decoded = Native.decode_token(token) if PATH.active?
            PATH.verified(decoded) { _roundhouse_stock_decode_csrf_token(token) } || _roundhouse_stock_decode_csrf_token(token)
          end

          #: (untyped) -> String
          def normalize_action_path(action)
            return _roundhouse_stock_normalize_action_path(action) unless PATH.active? && Strings.ascii_match?(action, PLAIN_PATH)

            PATH.verified(action.chomp("/")) { _roundhouse_stock_normalize_action_path(action) }
          end
        end

        PATH = Linker::FastPath.new(:csrf_tokens) #: Linker::FastPath
        PATH.replaces "ActionController::RequestForgeryProtection", with: RequestForgeryProtection
        Hmac.use_in(PATH)
        PATH.assumptions.expects("URI.parse leaves a plain path alone", watching: {"URI." => %i[parse]}) { ::URI.parse("/A_b/../1-2.x//").path == "/A_b/../1-2.x//" }

        MASKING = PATH.guard({"ActionController::RequestForgeryProtection" => %i[xor_byte_strings encode_csrf_token]}) #: Linker::Guard
      end
    end
  end
end
