# frozen_string_literal: true

require_relative "streams"

module Roundhouse
  module Compare
    # What the app answered. When it raised instead, `error` is set and there is no status.
    class Response
      attr_reader :status #: Integer?
      attr_reader :headers #: untyped
      attr_reader :body #: String
      attr_reader :error #: Exception?

      # Plays the server's part: reads the whole body, then closes it, which is when Rails finishes the request.
      #: (untyped, Hash[String, untyped]) -> Response
      def self.from(app, env)
        status, headers, body = app.call(env)
        bytes = StringIO.new("".b)
        begin
          body.respond_to?(:each) ? body.each { |chunk| bytes.write(chunk.b) } : body.call(bytes)
          Streams.wait
        ensure
          body.close if body.respond_to?(:close)
        end
        new(status.to_i, headers, bytes.string.force_encoding(Encoding::UTF_8))
      rescue StandardError, ScriptError, SystemStackError => error
        new(nil, {}, "", error)
      end

      #: (Integer?, untyped, String, ?Exception?) -> void
      def initialize(status, headers, body, error = nil)
        @status = status
        @headers = headers
        @body = body
        @error = error
      end

      #: () -> String?
      def location = header("location")

      #: () -> bool
      def html? = header("content-type").to_s.include?("html")

      private

      # Rack 2 leaves the case of a name to the app.
      #: (String) -> String?
      def header(name)
        headers.find { |key, _| key.casecmp?(name) }&.last
      end
    end
  end
end
