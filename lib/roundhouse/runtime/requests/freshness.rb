# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "env"

module Roundhouse
  module Runtime
    module Requests
      # `fresh_when` and `stale?`, for a client that sends back the Last-Modified it was given. Rails parses the two dates four times over.
      module Freshness
        REQUEST_CACHE = "ActionDispatch::Http::Cache::Request"
        RESPONSE_CACHE = "ActionDispatch::Http::Cache::Response"
        # A date that `Time` is sure to parse.
        DATE = /\A(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),\ (?:0[1-9]|[12]\d|3[01])\ (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)
          \ [12]\d{3}\ (?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\ GMT\z/x #: Regexp

        module Request
          #: (untyped) -> untyped
          def fresh?(response)
            since = @env["HTTP_IF_MODIFIED_SINCE"] if REQUEST.covers?(self)
            echoed = since && RESPONSE.covers?(response) && since == response.get_header("Last-Modified") && Strings.ascii_match?(since, DATE)
            return _roundhouse_stock_fresh?(response) unless echoed

            # With the date satisfied, `strict_freshness` makes no difference.
            if_none_match ? etag_matches?(response.etag) : true
          end
        end

        PATH = Linker::FastPath.new(:freshness) #: Linker::FastPath
        PATH.replaces REQUEST_CACHE, with: Request
        PATH.assumptions.reads REQUEST_CACHE, :HTTP_IF_MODIFIED_SINCE
        PATH.assumptions.reads RESPONSE_CACHE, :LAST_MODIFIED
        PATH.assumptions.expects("Time parses an HTTP date", watching: {"Time." => %i[httpdate rfc2822]}) do
          %i[httpdate rfc2822].all? { |parser| ::Time.public_send(parser, "Sun, 06 Nov 1994 08:49:37 GMT").to_i == 784_111_777 }
        end

        REQUEST = Env.guard(PATH, {REQUEST_CACHE => %i[if_modified_since not_modified?]}) #: Linker::Guard
        RESPONSE = PATH.guard({RESPONSE_CACHE => %i[last_modified]}) #: Linker::Guard
      end
    end
  end
end
