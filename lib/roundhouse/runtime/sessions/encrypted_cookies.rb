# frozen_string_literal: true

require "json"
require_relative "sealing"

module Roundhouse
  module Runtime
    module Sessions
      # Reading and writing an encrypted cookie, such as the session's, straight through from the jar to the cipher. It serves Rails'
      # defaults: JSON, with a purpose, under the current key. Any other cookie takes Rails' steps, and is refused or upgraded there.
      module EncryptedCookies
        COOKIES = "ActionDispatch::Cookies"
        ABSTRACT = "#{COOKIES}::AbstractCookieJar"
        SERIALIZED = "#{COOKIES}::SerializedCookieJars"
        TOWER = ["#{COOKIES}::EncryptedKeyRotatingCookieJar", SERIALIZED, ABSTRACT].freeze #: Array[String]
        SERIALIZER = "ActiveSupport::Messages::SerializerWithFallback"
        JSON_SERIALIZER = "#{SERIALIZER}::JsonWithFallback"

        module Jar
          #: (untyped) -> untyped
          def [](name)
            reader = _roundhouse_json_serializer if _roundhouse_usual?
            return __send__(:"_roundhouse_stock_[]", name) unless reader && !::ActiveSupport.parse_json_times

            sealed = @parent_jar[name.to_s] or return
            json, expiry = @encryptor._roundhouse_unseal(sealed, "cookie.#{name}")
            value = EncryptedCookies.parse(json) if json
            return __send__(:"_roundhouse_stock_[]", name) unless value && @encryptor._roundhouse_in_date?(expiry)

            @serializer = reader
            PATH.verified(value) { __send__(:"_roundhouse_stock_[]", name) }
          end

          #: (untyped, untyped) -> untyped
          def []=(name, options)
            usual = _roundhouse_usual? && Native.class_of(options).equal?(Hash) && options.symbolize_keys![:expires].nil? && @parent_jar.request.use_cookies_with_metadata
            usual ? _roundhouse_write(name, options) : __send__(:"_roundhouse_stock_[]=", name, options)
          end

          private

          #: () -> bool
          def _roundhouse_usual? = JARS.covers?(self) && PARENTS.covers?(@parent_jar) && Sealing::WHOLE.covers?(@encryptor)

          #: () -> untyped
          def _roundhouse_json_serializer
            found = @serializer || EncryptedCookies.json_serializer(@parent_jar.request.cookies_serializer)
            found if SERIALIZERS.covers?(found)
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
        PATH.assumptions.tap do |assume|
          assume.skips "#{SERIALIZER}.", :[]
          assume.reads JSON_SERIALIZER, :JSON_START_WITH
          %w[MessagePack Marshal].each { |format| assume.skips "#{SERIALIZER}::#{format}WithFallback.", :dumped? }
          assume.skips "ActiveSupport::JSON.", :decode
          assume.expects("JSON.parse is the json gem's own", watching: {"JSON." => %i[parse]}) do
            file, = ::JSON.method(:parse).source_location
            file&.end_with?("/json/common.rb") && Object.const_get("JSON::Parser").name == "JSON::Ext::Parser"
          end
        end

        JARS = PATH.guard(
          {ABSTRACT => %i[request cookie_metadata expiry_options], SERIALIZED => %i[serializer reserialize?]}, chains: {parse: TOWER, commit: TOWER}
        ) #: Linker::Guard
        PARENTS = PATH.guard({"#{COOKIES}::CookieJar" => %i[[] []= handle_options]}) #: Linker::Guard
        SERIALIZERS = PATH.guard(
          {SERIALIZER => %i[load], JSON_SERIALIZER => %i[format _load dumped?]}, chains: {detect_format: [JSON_SERIALIZER, SERIALIZER]}
        ) #: Linker::Guard

        #: (untyped) -> untyped
        def self.json_serializer(setting)
          serializers = ::ActiveSupport::Messages::SerializerWithFallback::SERIALIZERS
          case setting
          when :json then serializers[:json]
          when :hybrid, :json_allow_marshal then serializers[:json_allow_marshal]
          end
        end

        # The first cookie that Rails reads has it load MessagePack, which an app may count on.
        #: (String) -> untyped
        def self.parse(json)
          @asked_message_pack ||= !::ActiveSupport::Messages::SerializerWithFallback::MessagePackWithFallback.dumped?("")
          Native.cookie_json(json)
        end
      end
    end
  end
end
