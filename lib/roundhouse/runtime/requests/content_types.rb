# frozen_string_literal: true

require_relative "../shared/table"
require_relative "env"

module Roundhouse
  module Runtime
    module Requests
      # A response splits its Content-Type again whenever anything asks for the media type or the charset.
      module ContentTypes
        RESPONSE = "ActionDispatch::Response"
        KEY = "action_dispatch.request.content_type"
        # What a browser's form and most API clients send. There is nothing to strip from them.
        BARE = %w[application/x-www-form-urlencoded application/json].freeze #: Array[String]

        module Request
          #: () -> untyped
          def content_mime_type
            return _roundhouse_stock_content_mime_type unless REQUEST.covers?(self)

            known = @env[KEY]
            return known if known || @env.key?(KEY)

            text = @env["CONTENT_TYPE"]
            type = ::Mime::LOOKUP.fetch(text, nil) if BARE.include?(text)
            type ? @env[KEY] = type : _roundhouse_stock_content_mime_type
          end
        end

        module Response
          #: () -> String?
          def media_type
            return _roundhouse_stock_media_type unless PARSING.covers?(self)

            text = get_header("content-type") or return
            known = ContentTypes.parsed[text]
            known ? known.mime_type&.dup : _roundhouse_stock_media_type
          end

          # The first type that a response is given, with the default charset unless it names one.
          #: (untyped) -> void
          def content_type=(type)
            text = ContentTypes.text_of(type) if WRITING.covers?(self) && !@headers.key?("content-type")
            symbol = type if Symbol === type
            known = ContentTypes.headers[text, symbol, charset = ContentTypes.name_of((_ = self.class).default_charset)] if text
            if known
              @headers[::ActionDispatch::Response::CONTENT_TYPE] = known.dup
            else
              __send__(:_roundhouse_stock_content_type=, type).tap { |header| ContentTypes.headers[text, symbol, charset] = header.dup if text && charset }
            end
          end

          private

          #: (untyped) -> untyped
          def parse_content_type(text)
            return _roundhouse_stock_parse_content_type(text) unless text && PATH.active?

            known = (ContentTypes.parsed[text] ||= _roundhouse_stock_parse_content_type(text))
            # The app is handed these strings, and may change them.
            PATH.verified(known.class.new(known.mime_type&.dup, known.charset&.dup)) { _roundhouse_stock_parse_content_type(text) }
          end
        end

        PATH = Linker::FastPath.new(:content_types) #: Linker::FastPath
        PATH.assumptions.loads "ActionDispatch::Request"
        PATH.replaces RESPONSE, with: Response
        PATH.replaces "ActionDispatch::Http::MimeNegotiation", with: Request
        PATH.assumptions.skips "Mime::Type.", :lookup
        PATH.assumptions.reads RESPONSE, :CONTENT_TYPE_PARSER, :CONTENT_TYPE
        PATH.on_change { @parsed, @headers = Array.new(2) { Native::Memo.new(Table::LIMIT) } }

        REQUEST = Env.guard(PATH, {}) #: Linker::Guard
        PARSING = PATH.guard({RESPONSE => %i[parsed_content_type_header parse_content_type get_header]}) #: Linker::Guard
        WRITING = PATH.guard({RESPONSE => %i[parsed_content_type_header parse_content_type get_header set_content_type set_header]}) #: Linker::Guard

        # `head` gives a `Mime::Type`, and the renderers a symbol.
        #: (untyped) -> String?
        def self.text_of(type)
          return type if String === type

          found = (Symbol === type) ? ::Mime[type] : type
          found.to_s if ::Mime::Type === found
        end

        # An app's default charset is `config.encoding`, unless it names another.
        #: (untyped) -> untyped
        def self.name_of(charset) = (Encoding === charset) ? charset.name : charset

        #: () -> Native::Memo
        def self.parsed = @parsed

        #: () -> Native::Memo
        def self.headers = @headers
      end
    end
  end
end
