# frozen_string_literal: true

require_relative "../shared/hmac"

module Roundhouse
  module Runtime
    # Each form's token takes an HMAC, for which OpenSSL sets up two digests.
    module RouteCsrf
      module Tokens
        private

        #: (untyped, untyped, untyped) -> String
        def csrf_hmac(random_data, method, path)
          return _roundhouse_stock_csrf_hmac(random_data, method, path) unless PATH.active?

          Native.hmac_sha256(csrf_secret, "#{method.to_s.upcase}#{path}#{random_data}")
        end
      end

      PATH = Linker::FastPath.new(:route_csrf) #: Linker::FastPath
      PATH.replaces "Roda::RodaPlugins::RouteCsrf::InstanceMethods", with: Tokens
      Hmac.use_in(PATH)
    end
  end
end
