# frozen_string_literal: true

require_relative "../shared/strings"

module Roundhouse
  module Runtime
    # Turbo's signed stream names. A signature depends on the name and the verifier alone, so it is made once.
    # The name is worked out on every call, and is the key: a caller gets only what it could have signed itself.
    module StreamNames
      LIMIT = 2048
      # Text that JSON writes in one way, however it is set up.
      PLAIN_NAME = /\A[\w:.-]{1,256}\z/ #: Regexp

      module StreamName
        #: (untyped) -> String
        def signed_stream_name(streamables)
          return _roundhouse_stock_signed_stream_name(streamables) unless PATH.active?

          verifier = ::Turbo.signed_stream_verifier
          name = stream_name_from(streamables)
          PATH.verified(StreamNames.signed(verifier, name)) { verifier.generate(name) } || verifier.generate(name)
        end
      end

      PATH = Linker::FastPath.new(:stream_names) #: Linker::FastPath
      PATH.replaces "Turbo::Streams::StreamName", with: StreamName
      PATH.on_change { @signed = nil }

      VERIFIER = PATH.guard({
        "ActiveSupport::MessageVerifier" => %i[generate create_message sign_encoded generate_digest],
        "ActiveSupport::Messages::Metadata" => %i[serialize_with_metadata],
        "ActiveSupport::Messages::Codec" => %i[encode serialize serializer]
      }) #: Linker::Guard

      #: (untyped, untyped) -> String?
      def self.signed(verifier, name)
        names = names_of(verifier) if VERIFIER.covers?(verifier) && Strings.ascii?(name)
        return unless names

        signed = names[name]
        return signed.dup if signed
        return unless PLAIN_NAME.match?(name)

        names.clear if names.size >= LIMIT
        (names[name] = verifier.generate(name).freeze).dup
      end

      # Nil for a secret or a serializer that might not give the same text twice.
      #: (untyped) -> Hash[String, String]?
      def self.names_of(verifier)
        secret = verifier.instance_variable_get(:@secret)
        return unless Native.class_of(secret).equal?(String)

        # The verifier holds the app's own string, which may be replaced in place.
        known, known_secret, names = @signed
        return names if verifier.equal?(known) && secret == known_secret

        (@signed = [verifier, secret.dup, ({} if verifier.__send__(:serializer).equal?(::JSON))]).last
      end
      private_class_method :names_of
    end
  end
end
