# frozen_string_literal: true

require_relative "../shared/strings"

module Roundhouse
  module Runtime
    module Middleware
      # `force_ssl` searches each cookie for its `secure` flag with a regexp, after comparing Rack's version with 3 again.
      module SecureCookies
        module SSL
          private

          #: (untyped) -> void
          def flag_cookies_as_secure!(headers)
            cookie = headers[::Rack::SET_COOKIE] or return
            flagged = PATH.active? && Strings.ascii?(cookie) && cookie.include?("; secure;") && !cookie.include?("\n")
            return _roundhouse_stock_flag_cookies_as_secure!(headers) unless flagged

            headers[::Rack::SET_COOKIE] = RACK2 ? cookie.dup : [cookie]
          end
        end

        RACK2 = RailsVersion.rack2? #: bool

        PATH = Linker::FastPath.new(:secure_cookies) #: Linker::FastPath
        PATH.replaces "ActionDispatch::SSL", with: SSL
      end
    end
  end
end
