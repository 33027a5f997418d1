# frozen_string_literal: true

require_relative "../shared/strings"

module Roundhouse
  module Runtime
    module Sessions
      # Reading JSON out of a signed or encrypted cookie. Rails tests it for each format that it knows, and then again to see
      # whether it must be written anew.
      module CookieValues
        JAR = "ActionDispatch::Cookies::SerializedCookieJars"
        SERIALIZER = "ActiveSupport::Messages::SerializerWithFallback"
        JSON = "#{SERIALIZER}::JsonWithFallback".freeze #: String

        module Jar
          private

          #: (untyped, untyped, ?force_reserialize: untyped, **untyped) -> untyped
          def parse(name, dumped, force_reserialize: false, **)
            reader = serializer if !force_reserialize && Strings.ascii?(dumped) && JARS.covers?(self)
            return _roundhouse_stock_parse(name, dumped, force_reserialize:) unless reader && SERIALIZERS.covers?(reader) && reader.dumped?(dumped)

            begin
              reader._load(dumped)
            rescue
              nil
            end
          end
        end

        PATH = Linker::FastPath.new(:cookie_values) #: Linker::FastPath
        PATH.replaces JAR, with: Jar
        PATH.assumptions.reads JSON, :JSON_START_WITH
        %w[Marshal MessagePack].each { |format| PATH.assumptions.skips "#{SERIALIZER}::#{format}WithFallback.", :dumped? }

        JARS = PATH.guard({JAR => %i[reserialize?]}) #: Linker::Guard
        SERIALIZERS = PATH.guard({SERIALIZER => %i[load], JSON => %i[format dumped?]}, chains: {detect_format: [JSON, SERIALIZER]}) #: Linker::Guard
      end
    end
  end
end
