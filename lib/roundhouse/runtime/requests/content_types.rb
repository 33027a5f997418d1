# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "../shared/table"

module Roundhouse
  module Runtime
    module Requests
      # A response splits its Content-Type again whenever anything asks for the media type or the charset.
      module ContentTypes
        RESPONSE = "ActionDispatch::Response"
        PARSED = Table.new #: Table

        module Response
          private

          #: (untyped) -> untyped
          def parse_content_type(text)
            return _roundhouse_stock_parse_content_type(text) unless PATH.active? && Strings.ascii?(text)

            known = PARSED.fetch(text) { _roundhouse_stock_parse_content_type(text) }
            # The app is handed these strings, and may change them.
            parsed = known.class.new(known.mime_type&.dup&.force_encoding(text.encoding), known.charset&.dup&.force_encoding(text.encoding))
            PATH.verified(parsed) { _roundhouse_stock_parse_content_type(text) }
          end
        end

        PATH = Linker::FastPath.new(:content_types) #: Linker::FastPath
        PATH.replaces RESPONSE, with: Response
        PATH.assumptions.reads RESPONSE, :CONTENT_TYPE_PARSER
        PATH.on_change { PARSED.clear }
      end
    end
  end
end
