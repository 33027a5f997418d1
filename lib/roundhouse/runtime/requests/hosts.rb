# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "env"

module Roundhouse
  module Runtime
    module Requests
      # `request.host` and `port`, for a Host header that names no port. Rails finds that out with a regexp, each time it is asked for the host.
      module Hosts
        URL = "ActionDispatch::Http::URL"

        module Request
          #: () -> String
          def host
            header = Hosts.bare(@env) if REQUEST.covers?(self)
            PATH.verified(header&.dup) { _roundhouse_stock_host } || _roundhouse_stock_host
          end

          #: () -> Integer
          def port
            @port ||= (REQUEST.covers?(self) && Hosts.bare(@env)) ? standard_port : _roundhouse_stock_port
          end
        end

        PATH = Linker::FastPath.new(:hosts) #: Linker::FastPath
        PATH.replaces URL, with: Request

        REQUEST = Env.guard(PATH, {URL => %i[raw_host_with_port], "ActionDispatch::Request" => %i[x_forwarded_host]}) #: Linker::Guard

        #: (Hash[String, untyped]) -> String?
        def self.bare(env)
          header = env["HTTP_HOST"] unless env["HTTP_X_FORWARDED_HOST"]
          header if Strings.ascii?(header) && !header.include?(":")
        end
      end
    end
  end
end
