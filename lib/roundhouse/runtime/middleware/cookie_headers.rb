# frozen_string_literal: true

require_relative "list_body"

module Roundhouse
  module Runtime
    module Middleware
      # Adding a jar's cookies to a response. Rails builds a whole `Rack::Response` around it, and so copies the headers one by one.
      module CookieHeaders
        PATH = Linker::FastPath.new(:cookie_headers) #: Linker::FastPath
        PATH.assumptions.tap do |assume|
          assume.skips "Rack::Response.", :[], :new
          assume.skips "Rack::Response", :initialize, :finish, :to_a, :no_entity_body?
          %w[Rack::Response Rack::Response::Raw].product(%i[set_cookie delete_cookie add_header get_header set_header]) { |owner, name| assume.skips owner, name }
        end

        JAR = PATH.guard({"ActionDispatch::Cookies::CookieJar" => %i[write]}) #: Linker::Guard

        #: (untyped, untyped) -> untyped
        def self.write(jar, response)
          status, headers, body = response
          usual = JAR.covers?(jar) && Integer === status && status >= 200 && status != 204 && status != 304 &&
            headers.instance_of?(::Rack::Headers) && (body.instance_of?(Array) || body.instance_of?(ListBody) || body.instance_of?(::Rack::BodyProxy))
          written = usual ? ::Rack::Response::Raw.new(status, headers.dup) : ::Rack::Response[*response]
          jar.write(written)
          usual ? [status, written.headers, body] : written
        end
      end
    end
  end
end
