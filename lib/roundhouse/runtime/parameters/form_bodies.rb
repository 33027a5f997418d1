# frozen_string_literal: true

require_relative "../sessions/form_escapes"
require_relative "../shared/strings"

module Roundhouse
  module Runtime
    module Parameters
      # Rack's reading of a form: telling its type, and taking its body apart.
      module FormBodies
        TYPE = "application/x-www-form-urlencoded"
        # As browsers send it, for a form and for `fetch`.
        HEADERS = [TYPE, "#{TYPE};charset=UTF-8", "#{TYPE}; charset=UTF-8"].freeze #: Array[String]

        module MediaType
          #: (untyped) -> String?
          def type(header)
            (PATH.active? && Strings.ascii?(header) && HEADERS.include?(header)) ? header.byteslice(0, TYPE.size) : _roundhouse_stock_type(header)
          end
        end

        module Parser
          # Rack refuses a body that is over either limit.
          #: (untyped, ?untyped) -> Array[[String, String?]]
          def parse_query_pairs(body, separator = nil)
            usual = separator == "&" && PARSER.covers?(self) && Strings.ascii?(body) &&
              Integer === @bytesize_limit && body.bytesize <= @bytesize_limit && Integer === @params_limit && @params_limit.between?(1, 1 << 30)
            pairs = Native.form_pairs(body, @params_limit) if usual
            PATH.verified(pairs) { _roundhouse_stock_parse_query_pairs(body, separator) } || _roundhouse_stock_parse_query_pairs(body, separator)
          end
        end

        PATH = Linker::FastPath.new(:form_bodies) #: Linker::FastPath
        PATH.replaces "Rack::MediaType.", with: MediaType
        PATH.assumptions.reads "Rack::MediaType", :SPLIT_PATTERN
        if RailsVersion.rack_form_pairs?
          PATH.replaces "Rack::QueryParser", with: Parser
          PATH.assumptions.reads "Rack::QueryParser", :COMMON_SEP
          Sessions::FormEscapes.use_in(PATH)
          PARSER = PATH.guard({"Rack::QueryParser" => %i[each_query_pair unescape]}) #: Linker::Guard
        end
      end
    end
  end
end
