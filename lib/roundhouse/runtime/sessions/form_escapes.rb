# frozen_string_literal: true

require "uri"
require_relative "../shared/strings"

module Roundhouse
  module Runtime
    module Sessions
      # Rack's `escape` and `unescape`, which every cookie goes through, and its parser of the Cookie header.
      module FormEscapes
        module Utils
          #: (untyped) -> String
          def escape(text)
            (PATH.verified(Native.form_escape(text)) { _roundhouse_stock_escape(text) } if PATH.active?) || _roundhouse_stock_escape(text)
          end

          #: (untyped, ?untyped) -> String
          def unescape(text, encoding = Encoding::UTF_8)
            decoded = Native.form_unescape(text) if PATH.active? && Encoding::UTF_8.equal?(encoding)
            PATH.verified(decoded) { _roundhouse_stock_unescape(text, encoding) } || _roundhouse_stock_unescape(text, encoding)
          end

          #: (untyped) -> Hash[String, String?]
          def parse_cookies_header(header)
            cookies = Native.parse_cookies(header) if UTILS.covers?(self)
            PATH.verified(cookies) { _roundhouse_stock_parse_cookies_header(header) } || _roundhouse_stock_parse_cookies_header(header)
          end
        end

        # For the names and values of a form's body. Rack 2's takes no encoding.
        module QueryParser
          private

          #: (untyped, *untyped) -> String
          def unescape(text, *encoding)
            decoded = Native.form_unescape(text) if encoding.empty? && UTILS.covers?(::Rack::Utils)
            PATH.verified(decoded) { _roundhouse_stock_unescape(text) } || _roundhouse_stock_unescape(text, *encoding)
          end
        end

        # What a path assumes when it escapes with the extension in place of URI.
        #: (Linker::FastPath) -> void
        def self.use_in(path)
          watching = {"URI." => %i[encode_www_form_component decode_www_form_component]}
          path.assumptions.expects("URI's form escapes are Ruby's own", watching:) do
            file, = ::URI.method(:encode_www_form).source_location
            escaped = ::URI.encode_www_form_component(Strings::SAMPLE)
            watching.fetch("URI.").all? { |name| ::URI.method(name).source_location&.first == file } && escaped == Native.form_escape(Strings::SAMPLE)
          end
        end

        PATH = Linker::FastPath.new(:form_escapes) #: Linker::FastPath
        PATH.replaces "Rack::Utils.", with: Utils
        PATH.replaces "Rack::QueryParser", with: QueryParser
        use_in(PATH)

        UTILS = PATH.guard({"Rack::Utils." => %i[unescape]}) #: Linker::Guard
      end
    end
  end
end
