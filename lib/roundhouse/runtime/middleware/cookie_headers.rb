# frozen_string_literal: true

require_relative "../requests/env"
require_relative "../sessions/form_escapes"

module Roundhouse
  module Runtime
    module Middleware
      # Adding a jar's cookies to a response. Rails builds a whole `Rack::Response` around it, and so copies the headers one by one.
      module CookieHeaders
        SAME_SITES = {nil => "", :lax => "; samesite=lax", :strict => "; samesite=strict", :none => "; samesite=none"}.compare_by_identity.freeze #: Hash[untyped, String]

        module Jar
          # The Set-Cookie header, if there is just one cookie to set, as there is on a page that only read the session.
          #: () -> String?
          def _roundhouse_only_cookie
            return unless @set_cookies.size == 1 && @delete_cookies.empty?

            name = @set_cookies.keys.first
            options = @set_cookies[name]
            sent = REQUESTS.covers?(@request) && (@request.env["HTTPS"] == "on" || @request.ssl? || !options[:secure])
            return unless sent

            PATH.verified(CookieHeaders.text_of(name, options)) { ::Rack::Utils.set_cookie_header(name, options) }
          end
        end

        PATH = Linker::FastPath.new(:cookie_headers) #: Linker::FastPath
        PATH.replaces "ActionDispatch::Cookies::CookieJar", with: Jar
        Sessions::FormEscapes.use_in(PATH)
        PATH.assumptions.tap do |assume|
          assume.skips "Rack::Response.", :[], :new
          assume.skips "Rack::Response", :initialize, :finish, :to_a, :no_entity_body?
          assume.skips "Rack::Response::Raw", :initialize, :headers
          assume.skips "Rack::Utils.", :set_cookie_header, :escape, :escape_cookie_key
          assume.skips "Rack::Headers", :[]=
          %w[Rack::Response Rack::Response::Raw].product(%i[set_cookie delete_cookie add_header get_header set_header]) { |owner, name| assume.skips owner, name }
        end

        JAR = PATH.guard({"ActionDispatch::Cookies::CookieJar" => %i[write write_cookie? request]}) #: Linker::Guard
        REQUESTS = Requests::Env.guard(PATH, {"Rack::Request::Helpers" => %i[ssl? scheme]}) #: Linker::Guard

        #: (untyped, untyped) -> untyped
        def self.write(jar, response)
          return ::Rack::Response[*response].tap { |whole| jar.write(whole) } unless JAR.covers?(jar) && finished?(response)

          status, headers, body = response
          headers = headers.dup
          cookie = jar._roundhouse_only_cookie unless headers["set-cookie"]
          cookie ? headers["set-cookie"] = cookie : jar.write(::Rack::Response::Raw.new(status, headers))
          [status, headers, body]
        end

        # For a cookie of the whole site that lasts until the browser closes.
        #: (untyped, untyped) -> String?
        def self.text_of(name, options)
          return unless options.instance_of?(Hash) && options[:path] == "/"
          return if options[:domain] || options[:max_age] || options[:expires] || options[:partitioned]

          same_site, value = SAME_SITES[options[:same_site]], Native.form_escape(options[:value])
          return unless same_site && value && Native.plain_name?(name)

          "#{name}=#{value}; path=/#{"; secure" if options[:secure]}#{"; httponly" if options.fetch(:httponly) { options[:http_only] }}#{same_site}"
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
