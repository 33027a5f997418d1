# frozen_string_literal: true

require_relative "../stage"

module Roundhouse
  module Runtime
    module Middleware
      # Rack's own middleware, as Rack 3 has them.
      module Rack3Stages
        SENDFILE = Stage.new(:sendfile, "Rack::Sendfile") { |at| <<~RUBY } #: Stage
          #{at.inner}
          _, _, body = response
          #{at.replay} if body.respond_to?(:to_path)
        RUBY

        RUNTIME = Stage.new(:runtime_header, "Rack::Runtime") { |at| <<~RUBY } #: Stage
          #{at.local(:started)} = ::Rack::Utils.clock_time
          #{at.inner}
          _, headers = response
          elapsed = ::Rack::Utils.clock_time - #{at.local(:started)}
          headers[#{at[:@header_name]}] = ::Roundhouse::Native.seconds(elapsed) unless headers.key?(#{at[:@header_name]})
        RUBY
        RUNTIME.path.assumptions.reads "Rack::Runtime", :FORMAT_STRING

        HEAD = Stage.new(:head_requests, "Rack::Head") { |at| <<~RUBY } #: Stage
          #{at.inner}
          #{at.replay} if env["REQUEST_METHOD"] == "HEAD"
        RUBY

        CONDITIONAL = 'env["HTTP_IF_NONE_MATCH"] || env["HTTP_IF_MODIFIED_SINCE"]'
        CONDITIONAL_GET = Stage.new(:conditional_get, "Rack::ConditionalGet", steps: %i[fresh?]) { |at| <<~RUBY } #: Stage
          if #{CONDITIONAL}
            #{at.stock}
          else
            #{at.inner}
            #{at.replay} if #{CONDITIONAL}
          end
        RUBY

        ETAG = Stage.new(:etag_header, "Rack::ETag", steps: %i[etag_status? skip_caching?]) { |at| <<~RUBY } #: Stage
          #{at.inner}
          status, headers, body = response
          digest = nil
          if (status == 200 || status == 201) && body.respond_to?(:to_ary) && !headers.key?("etag") && !headers.key?("last-modified")
            body = body.to_ary
            digest = #{at.this}.__send__(:digest_body, body)
            headers["etag"] = %(W/"\#{digest}") if digest
            response[2] = body
          end
          unless headers["cache-control"]
            control = digest ? #{at[:@cache_control]} : #{at[:@no_cache_control]}
            headers["cache-control"] = control if control
          end
        RUBY

        TEMPFILE_REAPER = Stage.new(:tempfile_reaper, "Rack::TempfileReaper") { |at| <<~RUBY } #: Stage
          env["rack.tempfiles"] ||= []
          begin
            #{at.inner}
            _, _, body = response
          rescue Exception
            env["rack.tempfiles"]&.each(&:close!)
            raise
          end
          response[2] = #{at.on_close("body", 'env["rack.tempfiles"]&.each(&:close!)', "env")}
        RUBY

        ALL = [SENDFILE, RUNTIME, HEAD, CONDITIONAL_GET, ETAG, TEMPFILE_REAPER].freeze #: Array[Stage]
      end
    end
  end
end
