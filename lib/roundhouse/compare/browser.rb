# frozen_string_literal: true

require "stringio"
require_relative "../error"
require_relative "../front_end"
require_relative "form"
require_relative "response"

module Roundhouse
  module Compare
    # Calls the booted app in this process, and keeps its cookies. Sign-in scripts run as methods of one.
    class Browser
      # @rbs @origin: untyped
      # @rbs @observer: Observer?
      # @rbs @session: untyped

      DEFAULT_HOST = "www.example.com"
      DEFAULT_HEADERS = {
        "Accept" => "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
        "User-Agent" => "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"
      }.freeze

      # Sent with every request.
      attr_reader :headers #: Hash[String, String]
      attr_reader :response #: untyped
      # The last request's Rack environment, as it was before the app saw it.
      attr_reader :last_env #: untyped

      # Escapes what a browser would before it sends a URL.
      #: (String) -> String
      def self.escape(url)
        url.b.gsub(/[^!-~]|["<>\\^`{|}]/n) { |byte| format("%%%02X", byte.ord) }.force_encoding(Encoding::UTF_8)
      end

      #: (?host: String?, ?observer: Observer?) -> void
      def initialize(host: nil, observer: nil)
        # Action Pack depends on rack-test. Its own integration session would load test patches into controllers.
        require "rack/test"

        config = ::Rails.application.config if FrontEnd.rails?
        host ||= [*config&.hosts].grep(String).first&.delete_prefix(".") || DEFAULT_HOST
        @origin = URI("#{config&.force_ssl ? "https" : "http"}://#{host}/")
        @observer = observer
        @headers = DEFAULT_HEADERS.dup
        @session = ::Rack::Test::Session.new(method(:serve), @origin.host)
      end

      #: (String, **untyped) -> Response
      def get(path, **options) = request("GET", path, **options)

      #: (String, **untyped) -> Response
      def head(path, **options) = request("HEAD", path, **options)

      #: (String, **untyped) -> Response
      def post(path, **options) = request("POST", path, **options)

      #: (String, **untyped) -> Response
      def put(path, **options) = request("PUT", path, **options)

      #: (String, **untyped) -> Response
      def patch(path, **options) = request("PATCH", path, **options)

      #: (String, **untyped) -> Response
      def delete(path, **options) = request("DELETE", path, **options)

      # Gets the page, fills in the form that has these fields, and sends it with its hidden fields and CSRF token.
      #: (String, ?Hash[untyped, untyped]) -> Response
      def submit_form(path, fields = {})
        values = fields.transform_keys(&:to_s)
        page = get(path)
        form = Form.find(page.body, values.keys)
        raise Error, "#{path} (status #{page.status || "none"}) has no form with the fields #{values.keys.inspect}" unless form

        request(form.verb, url_for(path).merge(form.action).to_s, params: form.encode(values))
      end

      #: (String) -> untyped
      def url_for(path)
        @origin.merge(Browser.escape(path))
      rescue URI::Error
        raise Error, "#{path.inspect} is not a valid path"
      end

      private

      #: (String, String, ?params: untyped, ?headers: Hash[untyped, untyped], ?as: Symbol?) -> Response
      def request(verb, path, params: {}, headers: {}, as: nil)
        raise ArgumentError, "as: takes only :json, not #{as.inspect}" unless as.nil? || as == :json

        json = as ? {"Accept" => "application/json"} : {} #: Hash[String, String]
        if as && !%w[GET HEAD].include?(verb)
          json["Content-Type"] = "application/json"
          params = params.to_json unless params.is_a?(String)
        end
        env = [self.headers, json, headers].flat_map(&:to_a).to_h { |name, value| [env_key(name.to_s), value.dup] }
        @session.custom_request(verb, url_for(path).to_s, params, env)
        response
      end

      #: (String) -> String
      def env_key(name)
        return name unless name.match?(/\A[A-Za-z0-9-]+\z/)

        key = name.upcase.tr("-", "_")
        %w[CONTENT_TYPE CONTENT_LENGTH HTTPS].include?(key) ? key : "HTTP_#{key}"
      end

      #: (Hash[String, untyped]) -> Array[untyped]
      def serve(env)
        @last_env = env.dup
        request = "#{env["REQUEST_METHOD"]} #{::Rack::Request.new(env).fullpath}"
        observer = @observer
        @response = observer ? observer.observe(request) { call_app(env) } : call_app(env)
        [response.status || 500, response.headers.dup, []]
      end

      #: (Hash[String, untyped]) -> Response
      def call_app(env) = Response.from(FrontEnd.current.rack_app, env)
    end
  end
end
