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
        OWNER = "ActionController::RequestForgeryProtection"
        SECRET_KEY = "action_controller.csrf_token"
        GLOBAL = "!real_csrf_token"
        LENGTH = 32
        NO_OPTIONS = {}.freeze #: Hash[Symbol, untyped]
        # A path that URI.parse would return whole.
        PLAIN_PATH = %r{\A/(?!/)[\w./-]*\z} #: Regexp

        module RequestForgeryProtection
          private

          #: (?form_options: untyped) -> String
          def masked_authenticity_token(form_options: NO_OPTIONS)
            return _roundhouse_stock_masked_authenticity_token(form_options:) unless STEPS.covers?(self) && form_options.instance_of?(Hash)

            action, method = form_options[:action], form_options[:method]
            identifier = (per_form_csrf_tokens && action && method) ? CsrfTokens.identifier(normalize_action_path(action), method) : GLOBAL
            token = PATH.verified(Native.hmac_sha256(CsrfTokens.secret(request) || real_csrf_token(nil), identifier)) { csrf_token_hmac(nil, identifier) }
            mask_token(token)
          end

          # A token that is not masked as Rails masks them goes to Rails.
          #: (untyped, untyped) -> bool
          def valid_authenticity_token?(session, masked)
            token = Native.unmask_token(masked) if STEPS.covers?(self)
            return _roundhouse_stock_valid_authenticity_token?(session, masked) unless token

            valid = CsrfTokens.made_from?(CsrfTokens.secret(request) || real_csrf_token(nil), token) do
              CsrfTokens.identifier(request.path.chomp("/"), request.request_method) if per_form_csrf_tokens
            end
            PATH.verified(valid) { _roundhouse_stock_valid_authenticity_token?(session, masked) }
          end

          #: (untyped, untyped) -> String
          def csrf_token_hmac(session, identifier)
            return _roundhouse_stock_csrf_token_hmac(session, identifier) unless PATH.active? && String === identifier

            PATH.verified(Native.hmac_sha256(real_csrf_token(session), identifier)) { _roundhouse_stock_csrf_token_hmac(session, identifier) }
          end

          #: (untyped) -> String
          def mask_token(token)
            return _roundhouse_stock_mask_token(token) unless MASKING.covers?(self) && token.instance_of?(String) && token.bytesize == LENGTH

            pad = ::SecureRandom.random_bytes(LENGTH)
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
        PATH.replaces OWNER, with: RequestForgeryProtection
        PATH.assumptions.reads OWNER, :CSRF_TOKEN, :GLOBAL_CSRF_TOKEN_IDENTIFIER, :AUTHENTICITY_TOKEN_LENGTH
        Hmac.use_in(PATH)
        PATH.assumptions.expects("URI.parse leaves a plain path alone", watching: {"URI." => %i[parse]}) { ::URI.parse("/A_b/../1-2.x//").path == "/A_b/../1-2.x//" }

        MASKING = PATH.guard({OWNER => %i[xor_byte_strings encode_csrf_token]}) #: Linker::Guard
        STEPS = PATH.guard({
          OWNER => %i[xor_byte_strings encode_csrf_token decode_csrf_token mask_token unmask_token real_csrf_token global_csrf_token per_form_csrf_token
            csrf_token_hmac compare_with_global_token compare_with_real_token valid_per_form_csrf_token?]
        }) #: Linker::Guard

        # Rails leaves it in the env, at the first token of a request.
        #: (untyped) -> String?
        def self.secret(request) = Native.decode_token(request.env[SECRET_KEY])

        # Rails' three comparisons, in its order. The block gives what a token for this form would sign.
        #: (String, String) { () -> String? } -> bool
        def self.made_from?(secret, token)
          secure = ::ActiveSupport::SecurityUtils
          return true if secure.fixed_length_secure_compare(token, Native.hmac_sha256(secret, GLOBAL)) || secure.fixed_length_secure_compare(token, secret)

          form = yield
          form ? secure.fixed_length_secure_compare(token, Native.hmac_sha256(secret, form)) : false
        end

        # What a form's token signs.
        #: (untyped, untyped) -> String
        def self.identifier(path, method)
          verb = method.downcase
          (Strings.ascii?(path) && Strings.ascii?(verb)) ? "#{path}##{verb}" : [path, verb].join("#")
        end
      end
    end
  end
end
