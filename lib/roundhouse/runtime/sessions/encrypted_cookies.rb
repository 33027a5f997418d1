# frozen_string_literal: true

require_relative "sealing"

module Roundhouse
  module Runtime
    module Sessions
      # Reading and writing an encrypted cookie, such as the session's, straight through from the jar to the cipher. It serves a cookie
      # with a purpose, under the current key. Any other takes Rails' steps, and is refused or upgraded there.
      module EncryptedCookies
        COOKIES = "ActionDispatch::Cookies"
        ABSTRACT = "#{COOKIES}::AbstractCookieJar"
        TOWER = ["#{COOKIES}::EncryptedKeyRotatingCookieJar", "#{COOKIES}::SerializedCookieJars", ABSTRACT].freeze #: Array[String]

        module Jar
          #: (untyped) -> untyped
          def [](name)
            return __send__(:"_roundhouse_stock_[]", name) unless _roundhouse_usual?

            sealed = @parent_jar[name.to_s] or return
            purpose = "cookie.#{name}"
            text, expiry = @encryptor._roundhouse_unseal(sealed, purpose)
            return __send__(:"_roundhouse_stock_[]", name) unless text

            value = _roundhouse_load(name, PATH.verified(text) { @encryptor.decrypt_and_verify(sealed, purpose:) }) if @encryptor._roundhouse_in_date?(expiry)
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

          # What the serializer cannot load counts as no cookie. One in an older format is written anew.
          #: (untyped, String) -> untyped
          def _roundhouse_load(name, text)
            value = serializer.load(text)
          rescue
            nil
          else
            self[name] = {value:} if reserialize?(text)
            value
          end

          #: (untyped, Hash[Symbol, untyped]) -> Hash[Symbol, untyped]
          def _roundhouse_write(name, options)
            text = options[:value] = serializer.dump(options[:value])
            purpose = "cookie.#{name}"
            sealed = @encryptor._roundhouse_seal(text, nil, purpose) if @encryptor._roundhouse_seals?(text, purpose)
            options[:value] = sealed || @encryptor.encrypt_and_sign(text, expires_at: nil, purpose:)
            check_for_overflow!(name, options)
            @parent_jar._roundhouse_set(name, options)
            options
          end
        end

        module Parent
          # Options that name their path and same-site rule, and no domain, need nothing filled in.
          #: (untyped, Hash[Symbol, untyped]) -> void
          def _roundhouse_set(name, options)
            key, value = name.to_s, options[:value]
            return self[name] = options unless options[:path] && options.key?(:same_site) && options[:domain].nil? && @cookies[key] != value

            @cookies[key] = value
            @set_cookies[key] = options
            @delete_cookies.delete(key)
          end
        end

        PATH = Linker::FastPath.new(:encrypted_cookies) #: Linker::FastPath
        PATH.replaces ABSTRACT, with: Jar
        PATH.replaces "#{COOKIES}::CookieJar", with: Parent

        JARS = PATH.guard({ABSTRACT => %i[request cookie_metadata expiry_options]}, chains: {parse: TOWER, commit: TOWER}) #: Linker::Guard
        PARENTS = PATH.guard({"#{COOKIES}::CookieJar" => %i[[] []= handle_options]}) #: Linker::Guard
      end
    end
  end
end
