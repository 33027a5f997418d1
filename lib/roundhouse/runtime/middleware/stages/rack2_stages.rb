# frozen_string_literal: true

require_relative "../stage"

module Roundhouse
  module Runtime
    module Middleware
      # Rack's own middleware, as Rack 2.2 has them. Each answers with a new array, and some with a copy of the headers.
      module Rack2Stages
        SENDFILE = Stage.new(:sendfile, "Rack::Sendfile") { |at| <<~RUBY } #: Stage
          #{at.inner}
          status, headers, body = response
          response = [status, headers, body]
          #{at.replay} if body.respond_to?(:to_path)
        RUBY

        RUNTIME = Stage.new(:runtime_header, "Rack::Runtime") { |at| <<~RUBY } #: Stage
          #{at.local(:started)} = ::Rack::Utils.clock_time
          #{at.inner}
          status, headers, body = response
          headers = ::Rack::Utils::HeaderHash[headers]
          elapsed = ::Rack::Utils.clock_time - #{at.local(:started)}
          headers[#{at[:@header_name]}] = ::Roundhouse::Native.seconds(elapsed) unless headers.key?(#{at[:@header_name]})
          response = [status, headers, body]
        RUBY
        RUNTIME.path.assumptions.reads "Rack::Runtime", :FORMAT_STRING

        HEAD = Stage.new(:head_requests, "Rack::Head") { |at| <<~RUBY } #: Stage
          #{at.inner}
          status, headers, body = response
          response = [status, headers, body]
          #{at.replay} if env["REQUEST_METHOD"] == "HEAD"
        RUBY

        CONDITIONAL = 'env["HTTP_IF_NONE_MATCH"] || env["HTTP_IF_MODIFIED_SINCE"]'
        # The method is read on the way in, so an answer is replayed as that of a GET.
        CONDITIONAL_GET = Stage.new(:conditional_get, "Rack::ConditionalGet", steps: %i[fresh?]) { |at| <<~RUBY } #: Stage
          if env["REQUEST_METHOD"] != "GET" || #{CONDITIONAL}
            #{at.stock}
          else
            #{at.inner}
            status, headers, body = response
            response = [status, ::Rack::Utils::HeaderHash[headers], body]
            response = replay(#{at.this}, env.merge("REQUEST_METHOD" => "GET")) { response } if #{CONDITIONAL}
          end
        RUBY

        ETAG = Stage.new(:etag_header, "Rack::ETag", steps: %i[etag_status? etag_body? skip_caching?]) { |at| <<~RUBY } #: Stage
          #{at.inner}
          status, headers, body = response
          headers = ::Rack::Utils::HeaderHash[headers]
          digest = nil
          if (status == 200 || status == 201) && !body.respond_to?(:to_path) && !headers.key?("ETag") && !headers.key?("Last-Modified")
            #{at.local(:source)} = body
            digest, parts = #{at.this}.__send__(:digest_body, body)
            body = #{at.on_close("parts", "#{at.local(:source)}.close if #{at.local(:source)}.respond_to?(:close)", at.local(:source))}
            headers["ETag"] = %(W/"\#{digest}") if digest
          end
          unless headers["Cache-Control"]
            control = digest ? #{at[:@cache_control]} : #{at[:@no_cache_control]}
            headers["Cache-Control"] = control if control
          end
          response = [status, headers, body]
        RUBY

        TEMPFILE_REAPER = Stage.new(:tempfile_reaper, "Rack::TempfileReaper") { |at| <<~RUBY } #: Stage
          env["rack.tempfiles"] ||= []
          #{at.inner}
          status, headers, body = response
          response = [status, headers, #{at.on_close("body", 'env["rack.tempfiles"]&.each(&:close!)', "env")}]
        RUBY

        ALL = [SENDFILE, RUNTIME, HEAD, CONDITIONAL_GET, ETAG, TEMPFILE_REAPER].freeze #: Array[Stage]
      end
    end
  end
end
