# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Sessions
      # The encryptor behind `cookies.encrypted` and the session. Rails builds it, with its rotations, for each request;
      # here it is built once for each set of keys and settings. Encrypting and decrypting stay Rails' own.
      module CookieJars
        JAR = "ActionDispatch::Cookies::EncryptedKeyRotatingCookieJar"

        module EncryptedJar
          private

          #: (untyped) -> void
          def initialize(parent_jar)
            @parent_jar = parent_jar
            generator = request.key_generator if BUILDING.covers?(self)
            if GENERATOR.covers?(generator)
              @encryptor = CookieJars.encryptor(generator, request) do
                _roundhouse_stock_initialize(parent_jar)
                @encryptor
              end
            else
              _roundhouse_stock_initialize(parent_jar)
            end
          end
        end

        PATH = Linker::FastPath.new(:cookie_jars) #: Linker::FastPath
        PATH.replaces JAR, with: EncryptedJar
        PATH.on_change { @last = nil }
        PATH.assumptions.tap do |assume|
          assume.skips "ActionDispatch::Cookies::AbstractCookieJar", :initialize
          assume.skips "ActiveSupport::MessageEncryptor.", :new, :key_len
          assume.skips "ActiveSupport::MessageEncryptor", :initialize, :rotate, :fall_back_to, :build_rotation
          assume.skips "ActiveSupport::Messages::Codec", :initialize
          # The one above is that of a module which Rails prepends.
          assume.expects("MessageEncryptor's own initializer is Rails'") do
            encryptor = ::ActiveSupport::MessageEncryptor
            Linker::Definition.own(encryptor, :initialize)&.source_location&.first == encryptor.method(:key_len).source_location.first
          end
        end

        BUILDING = PATH.guard({
          "ActionDispatch::Cookies::ChainedCookieJars" => %i[encrypted_cookie_cipher upgrade_legacy_hmac_aes_cbc_cookies?
            prepare_upgrade_legacy_hmac_aes_cbc_cookies?],
          "ActionDispatch::Cookies::SerializedCookieJars" => %i[digest]
        }) #: Linker::Guard
        # Any other might give a different key each time.
        GENERATOR = PATH.guard({"ActiveSupport::CachingKeyGenerator" => %i[generate_key]}) #: Linker::Guard

        # Each request says which keys it wants, as a tenant's middleware may. The block builds the encryptor for them.
        #: (untyped, untyped) { () -> untyped } -> untyped
        def self.encryptor(generator, request)
          settings = settings_of(request)
          known_generator, known_settings, encryptor = @last
          return copy_of(encryptor) if generator.equal?(known_generator) && settings.eql?(known_settings)

          yield.tap { |built| @last = [generator, settings.deep_dup, copy_of(built)] }
        end

        # A rotation that is added to one request's encryptor must not reach the next.
        #: (untyped) -> untyped
        def self.copy_of(encryptor)
          encryptor.dup.tap { |copy| copy.instance_variable_set(:@rotations, encryptor.instance_variable_get(:@rotations).dup) }
        end

        #: (untyped) -> Array[untyped]
        def self.settings_of(request)
          [
            request.use_authenticated_cookie_encryption, request.encrypted_cookie_cipher, request.cookies_digest, request.secret_key_base,
            request.authenticated_encrypted_cookie_salt, request.encrypted_cookie_salt, request.encrypted_signed_cookie_salt,
            request.cookies_rotations.encrypted
          ]
        end

        private_class_method :copy_of, :settings_of
      end
    end
  end
end
