# frozen_string_literal: true

require "openssl"
require_relative "../shared/strings"
require_relative "../shared/hmac"

module Roundhouse
  module Runtime
    module Sessions
      # Encrypting and opening a cookie under Rails' default cipher, in one native call each. A cookie that is altered, made for another
      # purpose or in another format goes to Rails' own code, which refuses it or tries the rotations.
      module Sealing
        ENCRYPTOR = "ActiveSupport::MessageEncryptor"
        ROTATOR = "ActiveSupport::Messages::Rotator"
        METADATA = "ActiveSupport::Messages::Metadata"
        READERS = {read_message: [ROTATOR, ENCRYPTOR]}.freeze #: Hash[Symbol, Array[String]]
        CIPHER = "aes-256-gcm"
        IV_LENGTH = 12

        module Encryptor
          #: (untyped, **untyped) -> untyped
          def create_message(value, **options)
            purpose = options[:purpose]
            usual = STEPS.covers?(self) && _roundhouse_seals?(value, purpose) &&
              options.all? { |name, _| name == :purpose || name == :expires_at || name == :expires_in }
            return _roundhouse_stock_create_message(value, **options) unless usual

            expiry = pick_expiry(options[:expires_at], options[:expires_in])
            return _roundhouse_stock_create_message(value, **options) unless expiry.nil? || Strings.ascii_match?(expiry, PLAIN)

            _roundhouse_seal(value, expiry, purpose) || _roundhouse_stock_create_message(value, **options)
          end

          #: (untyped, **untyped) -> untyped
          def read_message(sealed, **options)
            message, expiry = _roundhouse_unseal(sealed, options[:purpose]) if options.size == 1 && STEPS.covers?(self)
            return _roundhouse_stock_read_message(sealed, **options) unless message

            throw :invalid_message_content, "expired" if expiry && Time.now.utc >= parse_expiry(expiry)
            PATH.verified(message) { _roundhouse_stock_read_message(sealed, **options) }
          end

          # A cookie that opens under the current key needs none of the `catch`es around `read_message`.
          #: (untyped, **untyped) -> untyped
          def decrypt_and_verify(sealed, **options)
            usual = options.size == 2 && options.key?(:on_rotation) && !PATH.verifying? && STEPS.covers?(self) && READING.covers?(self)
            message, expiry = _roundhouse_unseal(sealed, options[:purpose]) if usual
            return _roundhouse_stock_decrypt_and_verify(sealed, **options) unless message

            message if _roundhouse_in_date?(expiry)
          end

          # The message and its expiry. The extension refuses text that is not ASCII, and a purpose that is not plain.
          #: (untyped, untyped) -> [String, String?]?
          def _roundhouse_unseal(sealed, purpose)
            Native.unseal(@secret, sealed, purpose) if _roundhouse_usual?
          end

          #: (String?) -> bool
          def _roundhouse_in_date?(expiry) = expiry.nil? || Time.now.utc < parse_expiry(expiry)

          # Asked before the IV is drawn, so that it is drawn once.
          #: (untyped, untyped) -> bool
          def _roundhouse_seals?(value, purpose)
            _roundhouse_usual? && value.instance_of?(String) && Native.plain_name?(purpose) && !use_message_serializer_for_metadata?
          end

          #: (String, String?, String) -> String?
          def _roundhouse_seal(value, expiry, purpose) = Native.seal(@secret, ::OpenSSL::Random.random_bytes(IV_LENGTH), value, expiry, purpose)

          private

          #: () -> bool
          def _roundhouse_usual? = @cipher == CIPHER && @serializer.equal?(::ActiveSupport::MessageEncryptor::NullSerializer) && String === @secret && !@url_safe
        end

        # Text that JSON writes as it is.
        PLAIN = /\A[\w.:-]+\z/ #: Regexp

        PATH = Linker::FastPath.new(:sealing) #: Linker::FastPath
        PATH.replaces ENCRYPTOR, with: Encryptor
        Hmac.outside_fips(PATH)
        PATH.assumptions.tap do |assume|
          assume.reads ENCRYPTOR, :SEPARATOR, :AUTH_TAG_LENGTH
          assume.skips "#{ENCRYPTOR}::NullSerializer.", :load, :dump
        end

        STEPS = PATH.guard({
          ENCRYPTOR => %i[sign verify encrypt decrypt join_parts extract_parts new_cipher],
          "ActiveSupport::Messages::Codec" => %i[encode decode serialize deserialize],
          METADATA => %i[serialize_with_metadata deserialize_with_metadata wrap_in_metadata_legacy_envelope
            extract_from_metadata_envelope dual_serialized_metadata_envelope_json? serialize_to_json deserialize_from_json
            serialize_to_json_safe_string deserialize_from_json_safe_string]
        }) #: Linker::Guard
        READING = PATH.guard(
          {"ActiveSupport::Messages::Codec" => %i[catch_and_raise catch_and_ignore], ROTATOR => %i[catch_rotation_error]},
          chains: READERS
        ) #: Linker::Guard
        # For a caller that seals or opens without going through the encryptor's public methods.
        WHOLE = PATH.guard(
          STEPS.guarded.merge(READING.guarded, {ENCRYPTOR => %i[encrypt_and_sign decrypt_and_verify create_message], METADATA => %i[pick_expiry]}) { |_, some, more| some + more },
          chains: READERS
        ) #: Linker::Guard
      end
    end
  end
end
