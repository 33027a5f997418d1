# frozen_string_literal: true

require_relative "sealing"

module Roundhouse
  module Runtime
    module Sessions
      # Reading and writing an encrypted cookie, such as the session's, straight through from the jar to the cipher. It serves a cookie
      # with a purpose, under the current key and in the current format. Any other takes Rails' steps, and is refused or upgraded there.
      module EncryptedCookies
        COOKIES = "ActionDispatch::Cookies"
        ABSTRACT = "#{COOKIES}::AbstractCookieJar"
        SERIALIZERS = "ActiveSupport::Messages::SerializerWithFallback"
        TOWER = ["#{COOKIES}::EncryptedKeyRotatingCookieJar", "#{COOKIES}::SerializedCookieJars", ABSTRACT].freeze #: Array[String]

        module Jar
          #: (untyped) -> untyped
          def [](name)
            return __send__(:"_roundhouse_stock_[]", name) unless _roundhouse_usual?

            sealed = @parent_jar[name.to_s] or return
            purpose = "cookie.#{name}"
            text, expiry = @encryptor._roundhouse_unseal(sealed, purpose)
            return __send__(:"_roundhouse_stock_[]", name) if !text || (!_roundhouse_json?(text) && reserialize?(text))

            value = _roundhouse_load(PATH.verified(text) { @encryptor.decrypt_and_verify(sealed, purpose:) }) if @encryptor._roundhouse_in_date?(expiry)
            # Rails then tries it as a cookie with no purpose.
            value.nil? ? parse(name, sealed) : value
          end

          #: (untyped, untyped) -> untyped
          def []=(name, options)
            usual = _roundhouse_usual? && Native.class_of(options).equal?(Hash) && options.symbolize_keys![:expires].nil? && @parent_jar.request.use_cookies_with_metadata
            usual ? _roundhouse_write(name, options) : __send__(:"_roundhouse_stock_[]=", name, options)
          end

          private

          #: () -> bool
          def _roundhouse_usual? = JARS.covers?(self) && PARENTS.covers?(@parent_jar) && Sealing::WHOLE.covers?(@encryptor)

          # An object in JSON, for a jar that writes JSON.
          #: (String) -> bool
          def _roundhouse_json?(text) = text.start_with?("{") && JSON_FORMAT.covers?(serializer)

          # What the serializer cannot load counts as no cookie.
          #: (String) -> untyped
          def _roundhouse_load(text)
            serializer.load(text)
          rescue
            nil
          end

          #: (untyped, Hash[Symbol, untyped]) -> Hash[Symbol, untyped]
          def _roundhouse_write(name, options)
            text = options[:value] = serializer.dump(options[:value])
            purpose = "cookie.#{name}"
            sealed = @encryptor._roundhouse_seal(text, nil, purpose) if @encryptor._roundhouse_seals?(text, purpose)
            options[:value] = sealed || @encryptor.encrypt_and_sign(text, expires_at: nil, purpose:)
            check_for_overflow!(name, options)
            @parent_jar[name] = options
            options
          end
        end

        PATH = Linker::FastPath.new(:encrypted_cookies) #: Linker::FastPath
        PATH.replaces ABSTRACT, with: Jar
        PATH.assumptions.reads "#{SERIALIZERS}::JsonWithFallback", :JSON_START_WITH

        JARS = PATH.guard({ABSTRACT => %i[request cookie_metadata expiry_options], TOWER[1] => %i[reserialize?]}, chains: {parse: TOWER, commit: TOWER}) #: Linker::Guard
        JSON_FORMAT = PATH.guard({"#{SERIALIZERS}::JsonWithFallback" => %i[dumped?]}) #: Linker::Guard
        PARENTS = PATH.guard({"#{COOKIES}::CookieJar" => %i[[]]}) #: Linker::Guard
      end
    end
  end
end
