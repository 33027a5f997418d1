# frozen_string_literal: true

require "uri"
require_relative "../shared/strings"

module Roundhouse
  module Runtime
    module Controllers
      # The check against open redirects, for a plain URL on the request's own host. Rails parses the whole URL to find its host.
      # Every refusal, and every other URL, is Rails' own. Rails parses it once more for the log, to filter a query that it may not have.
      module Redirects
        # With no user, escape, backslash or space, there is only one way to read it.
        PLAIN_URL = %r{\Ahttps?://([a-z0-9.-]+)(?::\d{1,5})?/[\w./-]*(?:\?[\w.=&-]*)?\z} #: Regexp
        # One that `URI` writes out as it was read. It would drop a port of 80 or 443.
        BARE_URL = %r{\Ahttps?://[a-z0-9.-]+(?::[1-9]\d{3,4})?/[\w./-]*\z} #: Regexp

        module Redirecting
          private

          #: (untyped) -> untyped
          def _url_host_allowed?(url)
            host = url[PLAIN_URL, 1] if PATH.active? && Strings.ascii?(url)
            (host && host == request.host) ? PATH.verified(true) { _roundhouse_stock__url_host_allowed?(url) } : _roundhouse_stock__url_host_allowed?(url)
          end
        end

        module FilterRedirect
          private

          #: () -> untyped
          def parameter_filtered_location
            url = location if PATH.active?
            return _roundhouse_stock_parameter_filtered_location unless Strings.ascii_match?(url, BARE_URL) && url.encoding == Encoding::UTF_8

            PATH.verified(url.dup) { _roundhouse_stock_parameter_filtered_location }
          end
        end

        PATH = Linker::FastPath.new(:redirects) #: Linker::FastPath
        PATH.replaces "ActionController::Redirecting", with: Redirecting
        PATH.replaces "ActionDispatch::Http::FilterRedirect", with: FilterRedirect
        PATH.assumptions.expects("URI.parse finds the host of a plain URL, and keeps its text", watching: {"URI." => %i[parse]}) do
          url = "https://a-1.example.org:8081/A_b/../1-2.x"
          ::URI.parse("#{url}?a=.&b").host == "a-1.example.org" && ::URI.parse(url).to_s == url
        end
      end
    end
  end
end
