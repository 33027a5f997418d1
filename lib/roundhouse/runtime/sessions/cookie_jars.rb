# frozen_string_literal: true

require_relative "../requests/env"
require_relative "form_escapes"

module Roundhouse
  module Runtime
    module Sessions
      # A request's cookie jar, and the encryptor behind `cookies.encrypted` and the session. Rails builds the encryptor, with its
      # rotations, for each request; here it is built once for each set of keys and settings.
      module CookieJars
        JAR = "ActionDispatch::Cookies::EncryptedKeyRotatingCookieJar"
        JAR_KEY = "action_dispatch.cookies"
        GENERATOR_KEY = "action_dispatch.key_generator"
        SETTINGS = %i[
          use_authenticated_cookie_encryption encrypted_cookie_cipher cookies_digest secret_key_base
          authenticated_encrypted_cookie_salt encrypted_cookie_salt encrypted_signed_cookie_salt
        ].freeze #: Array[Symbol]
        SETTING_KEYS = SETTINGS.map { |name| -"action_dispatch.#{name}" }.freeze #: Array[String]

        module Request
          #: () -> untyped
          def cookie_jar
            (@env[JAR_KEY] || CookieJars.first_jar(self, @env) if READERS.covers?(self)) || _roundhouse_stock_cookie_jar
          end
        end

        module Jar
          #: (Hash[String, String]) -> untyped
          def _roundhouse_hold(cookies)
            @cookies = cookies
            self
          end
        end

        module EncryptedJar
          private

          #: (untyped) -> void
          def initialize(parent_jar)
            @parent_jar = parent_jar
            asking = request if BUILDING.covers?(self)
            env = asking.env if REQUESTS.covers?(asking)
            if env && GENERATOR.covers?(env[GENERATOR_KEY])
              @encryptor = CookieJars.encryptor(env) do
                _roundhouse_stock_initialize(parent_jar)
                @encryptor
              end
            else
              _roundhouse_stock_initialize(parent_jar)
            end
          end
        end

        module Encryptor
          # A rotation that is added to one request's encryptor must not reach the next.
          #: (Array[untyped]) -> untyped
          def _roundhouse_own_rotations(shared)
            @rotations = shared.dup if @rotations.equal?(shared)
            self
          end

          #: () -> untyped
          def _roundhouse_copy = dup._roundhouse_own_rotations(@rotations)
        end

        PATH = Linker::FastPath.new(:cookie_jars) #: Linker::FastPath
        PATH.replaces JAR, with: EncryptedJar
        PATH.replaces "ActiveSupport::MessageEncryptor", with: Encryptor
        PATH.replaces "ActionDispatch::RequestCookieMethods", with: Request
        PATH.replaces "ActionDispatch::Cookies::CookieJar", with: Jar
        FormEscapes.use_in(PATH)
        PATH.on_change { @last = nil }
        PATH.assumptions.tap do |assume|
          assume.skips "Rack::Utils.", :parse_cookies_header, :unescape
          assume.skips "ActionDispatch::Cookies::CookieJar.", :build, :new
          assume.skips "ActionDispatch::Cookies::CookieJar", :initialize, :update
          assume.skips "ActionDispatch::Cookies::AbstractCookieJar", :initialize
          assume.skips "ActiveSupport::MessageEncryptor.", :new, :key_len
          assume.skips "ActiveSupport::MessageEncryptor", :initialize, :rotate, :fall_back_to, :build_rotation
          assume.reads "ActionDispatch::Cookies", :GENERATOR_KEY, :COOKIES_ROTATIONS, *SETTINGS.map(&:upcase)
          assume.skips "ActiveSupport::Messages::Codec", :initialize
          # The one above is that of a module which Rails prepends.
          assume.expects("MessageEncryptor's own initializer is Rails'") do
            encryptor = ::ActiveSupport::MessageEncryptor
            Linker::Definition.own(encryptor, :initialize)&.source_location&.first == encryptor.method(:key_len).source_location.first
          end
        end

        READERS = Requests::Env.guard(PATH, {"ActionDispatch::RequestCookieMethods" => %i[cookie_jar=], "Rack::Request::Helpers" => %i[cookies]}) #: Linker::Guard
        BUILDING = PATH.guard({
          "ActionDispatch::Cookies::ChainedCookieJars" => %i[encrypted_cookie_cipher upgrade_legacy_hmac_aes_cbc_cookies?
            prepare_upgrade_legacy_hmac_aes_cbc_cookies?],
          "ActionDispatch::Cookies::SerializedCookieJars" => %i[digest]
        }) #: Linker::Guard
        REQUESTS = Requests::Env.guard(PATH, {"ActionDispatch::RequestCookieMethods" => [:key_generator, :cookies_rotations, *SETTINGS]}) #: Linker::Guard
        # Any other might give a different key each time.
        GENERATOR = PATH.guard({"ActiveSupport::CachingKeyGenerator" => %i[generate_key]}) #: Linker::Guard

        # Nil if anything has read the request's cookies already.
        #: (untyped, Hash[String, untyped]) -> untyped
        def self.first_jar(request, env)
          return if env.key?(JAR_KEY) || env.key?("rack.request.cookie_hash") || env.key?("rack.request.cookie_string")

          header = env["HTTP_COOKIE"]
          cookies = header.nil? ? {} : PATH.verified(Native.parse_cookies(header)) { ::Rack::Utils.parse_cookies_header(header) } #: untyped
          return unless cookies

          env["rack.request.cookie_hash"] = cookies
          env["rack.request.cookie_string"] = header if header
          env[JAR_KEY] = ::ActionDispatch::Cookies::CookieJar.new(request)._roundhouse_hold({**cookies})
        end

        # Each request says which keys it wants, as a tenant's middleware may. The block builds the encryptor for them.
        #: (Hash[String, untyped]) { () -> untyped } -> untyped
        def self.encryptor(env)
          generator, settings, rotations = env[GENERATOR_KEY], env.values_at(*SETTING_KEYS), env["action_dispatch.cookies_rotations"].encrypted
          known_generator, known_settings, known_rotations, encryptor = @last
          return encryptor._roundhouse_copy if generator.equal?(known_generator) && settings.eql?(known_settings) && rotations.eql?(known_rotations)

          yield.tap { |built| @last = [generator, settings.deep_dup, rotations.deep_dup, built._roundhouse_copy] }
        end
      end
    end
  end
end
