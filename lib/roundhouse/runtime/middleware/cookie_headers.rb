# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Middleware
      # Adding a jar's cookies to a response. Rails builds a whole `Rack::Response` around it, and so copies the headers one by one.
      module CookieHeaders
        PATH = Linker::FastPath.new(:cookie_headers) #: Linker::FastPath
        PATH.assumptions.tap do |assume|
          assume.skips "Rack::Response.", :[], :new
          assume.skips "Rack::Response", :initialize, :finish, :to_a, :no_entity_body?
          assume.skips "Rack::Response::Raw", :initialize, :headers
          assume.skips "Rack::Headers", :[]=
          %w[Rack::Response Rack::Response::Raw].product(%i[set_cookie delete_cookie add_header get_header set_header]) { |owner, name| assume.skips owner, name }
        end

        JAR = PATH.guard({"ActionDispatch::Cookies::CookieJar" => %i[write]}) #: Linker::Guard

        #: (untyped, untyped) -> untyped
        def self.write(jar, response)
          return ::Rack::Response[*response].tap { |whole| jar.write(whole) } unless JAR.covers?(jar) && finished?(response)

          status, headers, body = response
          raw = ::Rack::Response::Raw.new(status, headers.dup)
          jar.write(raw)
          [status, raw.headers, body]
        end

        # Whether `Rack::Response` would hand back the same status, headers and body.
        #: (untyped) -> bool
        def self.finished?(response)
          return false unless response.instance_of?(Array) && response.size == 3

          status, headers, body = response
          Integer === status && !::Rack::Response::STATUS_WITH_NO_ENTITY_BODY[status] && headers.instance_of?(::Rack::Headers) &&
            !body.nil? && !body.respond_to?(:to_str)
        end

        private_class_method :finished?
      end
    end
  end
end
