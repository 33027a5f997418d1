# frozen_string_literal: true

require "uri"
require_relative "../shared/strings"

module Roundhouse
  module Runtime
    module Controllers
      # The check against open redirects, for a plain URL on the request's own host. Rails parses the whole URL to find its host.
      # Every refusal, and every other URL, is Rails' own.
      module Redirects
        # With no user, escape, backslash or space, there is only one way to read it.
        PLAIN_URL = %r{\Ahttps?://([a-z0-9.-]+)(?::\d{1,5})?/[\w./-]*(?:\?[\w.=&-]*)?\z} #: Regexp

        module Redirecting
          private

          #: (untyped) -> untyped
          def _url_host_allowed?(url)
            host = url[PLAIN_URL, 1] if PATH.active? && Strings.ascii?(url)
            (host && host == request.host) ? PATH.verified(true) { _roundhouse_stock__url_host_allowed?(url) } : _roundhouse_stock__url_host_allowed?(url)
          end
        end

        PATH = Linker::FastPath.new(:redirects) #: Linker::FastPath
        PATH.replaces "ActionController::Redirecting", with: Redirecting
        PATH.assumptions.expects("URI.parse finds the host of a plain URL", watching: {"URI." => %i[parse]}) do
          ::URI.parse("https://a-1.example.org:81/A_b/../1-2.x?a=.&b").host == "a-1.example.org"
        end
      end
    end
  end
end
