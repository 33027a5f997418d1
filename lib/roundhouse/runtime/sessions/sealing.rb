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
        CIPHER = "aes-256-gcm"
        IV_LENGTH = 12

        module Encryptor
          #: (untyped, **untyped) -> untyped
          def create_message(value, **options)
            purpose = options[:purpose]
            usual = STEPS.covers?(self) && Sealing.usual?(@cipher, @serializer, @secret, value, purpose) && !@url_safe &&
              !use_message_serializer_for_metadata? && options.all? { |name, _| name == :purpose || name == :expires_at || name == :expires_in }
            return _roundhouse_stock_create_message(value, **options) unless usual

            expiry = pick_expiry(options[:expires_at], options[:expires_in])
            # Decided before the IV is drawn, so that it is drawn once.
            return _roundhouse_stock_create_message(value, **options) unless expiry.nil? || Strings.ascii_match?(expiry, PLAIN)

            Native.seal(@secret, ::OpenSSL::Random.random_bytes(IV_LENGTH), value, expiry, purpose) || _roundhouse_stock_create_message(value, **options)
          end

          #: (untyped, **untyped) -> untyped
          def read_message(sealed, **options)
            message, expiry = _roundhouse_unseal(sealed, options[:purpose]) if options.size == 1 && STEPS.covers?(self)
            return _roundhouse_stock_read_message(sealed, **options) unless message

            throw :invalid_message_content, "expired" if expiry && Time.now.utc >= parse_expiry(expiry)
            PATH.verified(message) { _roundhouse_stock_read_message(sealed, **options) }
          end

          # A cookie that opens under the current key, and is in date, needs none of the `catch`es around `read_message`.
          #: (untyped, **untyped) -> untyped
          def decrypt_and_verify(sealed, **options)
            usual = options.size == 2 && options.key?(:on_rotation) && !PATH.verifying? && STEPS.covers?(self) && READING.covers?(self)
            message, expiry = _roundhouse_unseal(sealed, options[:purpose]) if usual
            (message && (expiry.nil? || Time.now.utc < parse_expiry(expiry))) ? message : _roundhouse_stock_decrypt_and_verify(sealed, **options)
          end

          private

          #: (untyped, untyped) -> [String, String?]?
          def _roundhouse_unseal(sealed, purpose)
            Native.unseal(@secret, sealed, purpose) if Sealing.usual?(@cipher, @serializer, @secret, sealed, purpose) && !@url_safe && sealed.ascii_only?
          end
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
          "ActiveSupport::Messages::Metadata" => %i[serialize_with_metadata deserialize_with_metadata wrap_in_metadata_legacy_envelope
            extract_from_metadata_envelope dual_serialized_metadata_envelope_json? serialize_to_json deserialize_from_json
            serialize_to_json_safe_string deserialize_from_json_safe_string]
        }) #: Linker::Guard
        READING = PATH.guard(
          {"ActiveSupport::Messages::Codec" => %i[catch_and_raise catch_and_ignore], ROTATOR => %i[catch_rotation_error]},
          chains: {read_message: [ROTATOR, ENCRYPTOR]}
        ) #: Linker::Guard

        #: (untyped, untyped, untyped, untyped, untyped) -> bool
        def self.usual?(cipher, serializer, secret, text, purpose)
          cipher == CIPHER && serializer.equal?(::ActiveSupport::MessageEncryptor::NullSerializer) && String === secret &&
            text.instance_of?(String) && Strings.ascii_match?(purpose, PLAIN)
        end
      end
    end
  end
end
