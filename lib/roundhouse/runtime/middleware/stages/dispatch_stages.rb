# frozen_string_literal: true

require_relative "../cookie_headers"
require_relative "../stage"

module Roundhouse
  module Runtime
    module Middleware
      # Action Dispatch's middleware. Error pages, redirects to HTTPS and policy headers are always made by its own code.
      module DispatchStages
        ASSUME_SSL = Stage.new(:assume_ssl, "ActionDispatch::AssumeSSL") { |at| <<~RUBY } #: Stage
          env["HTTPS"] = "on"
          env["HTTP_X_FORWARDED_PORT"] = "443"
          env["HTTP_X_FORWARDED_PROTO"] = "https"
          env["rack.url_scheme"] = "https"
          #{at.inner}
        RUBY

        # An app's own `exclude` is given the request, so it is left to Rails.
        SSL = Stage.new(:ssl, "ActionDispatch::SSL", steps: %i[initialize set_hsts_header!]) do |at|
          own_file, = ::ActionDispatch::SSL.instance_method(:initialize).source_location
          exclude = at.value(:@exclude)
          next at.stock unless at.value(:@redirect) && Proc === exclude && exclude.source_location&.first == own_file

          <<~RUBY
            if env["HTTPS"] == "on" || ::ActionDispatch::Request.new(env).ssl?
              #{at.inner}
              _, headers = response
              headers[::ActionDispatch::Constants::STRICT_TRANSPORT_SECURITY] ||= #{at[:@hsts_header]}
              #{"#{at.this}.__send__(:flag_cookies_as_secure!, headers)" if at.value(:@secure_cookies)}
            else
              #{at.stock}
            end
          RUBY
        end.without_request(:ssl?, :scheme) #: Stage

        STATIC = Stage.new(:static, "ActionDispatch::Static") { |at| <<~RUBY } #: Stage
          unless (response = #{at[:@file_handler]}.attempt(env))
            #{at.inner}
          end
        RUBY

        EXECUTOR = Stage.new(:executor, "ActionDispatch::Executor") do |at|
          state, hooks, returned = %i[state hooks returned].map { |name| at.local(name) }
          report = ->(error) { "#{at[:@executor]}.error_reporter.report(#{error}, handled: false, source: 'application.action_dispatch')" }
          unwrapped = '::ActionDispatch::ExceptionWrapper.new(env["action_dispatch.backtrace_cleaner"], error).unwrapped_exception'
          rescued, reported = RailsVersion.executor_unwraps_errors? ? ["Exception", unwrapped] : %w[StandardError error]
          <<~RUBY
            #{state} = #{at[:@executor]}.run!(reset: true)
            #{hooks} = #{RailsVersion.response_finished_hooks? ? 'env["rack.response_finished"]' : "nil"}
            #{hooks} << proc { #{state}.complete! } if #{hooks}
            begin
              #{at.inner}
              #{report.call('env["action_dispatch.exception"]')} if env["action_dispatch.report_exception"]
              response << #{at.on_close("response.pop", "#{state}.complete!", state)} unless #{hooks}
              #{returned} = true
            rescue #{rescued} => error
              #{report.call(reported)}
              raise
            ensure
              #{state}.complete! unless #{returned} || #{hooks}
            end
          RUBY
        end.without_request #: Stage

        REQUEST_ID = Stage.new(:request_id, "ActionDispatch::RequestId") do |at|
          key = at.value(:@env_header) || ::ActionDispatch::Http::Headers.new(nil).__send__(:env_name, at.value(:@header))
          <<~RUBY
            env["action_dispatch.request_id"] = #{at.this}.__send__(:make_request_id, env[#{at.hold(key)}])
            #{at.inner}
            _, headers = response
            headers[#{at[:@header]}] = env["action_dispatch.request_id"]
          RUBY
        end.without_request(:request_id, :request_id=) #: Stage

        REMOTE_IP = Stage.new(:remote_ip, "ActionDispatch::RemoteIp", steps: %i[check_ip proxies]) { |at| <<~RUBY } #: Stage
          request = ::ActionDispatch::Request.new(env)
          request.remote_ip = ::ActionDispatch::RemoteIp::GetIp.new(request, #{at[:@check_ip]}, #{at[:@proxies]})
          #{at.inner}
        RUBY
        REMOTE_IP.without_request

        SHOW_EXCEPTIONS = Stage.new(:show_exceptions, "ActionDispatch::ShowExceptions") { |at| <<~RUBY } #: Stage
          begin
            #{at.inner}
          rescue Exception => error
            #{at.replay("raise error")}
          end
        RUBY

        DEBUG_EXCEPTIONS = Stage.new(:debug_exceptions, "ActionDispatch::DebugExceptions") { |at| <<~RUBY } #: Stage
          begin
            #{at.inner}
            _, headers = response
            passed = headers[::ActionDispatch::Constants::X_CASCADE] == "pass"
          rescue Exception => error
            #{at.replay("raise error")}
          else
            #{at.replay} if passed
          end
        RUBY

        CALLBACKS = Stage.new(:dispatch_callbacks, "ActionDispatch::Callbacks", chains: {run_callbacks: %w[ActiveSupport::Callbacks]}) { |at| <<~RUBY } #: Stage
          if #{at.this}.__callbacks[:call].empty?
            #{at.inner}
          else
            #{at.stock}
          end
        RUBY

        COOKIES = Stage.new(:cookies, "ActionDispatch::Cookies") { |at| <<~RUBY } #: Stage
          #{at.inner}
          if env.key?("action_dispatch.cookies") && !(jar = env["action_dispatch.cookies"]).committed?
            response = ::Roundhouse::Runtime::Middleware::CookieHeaders.write(jar, response)
          end
          response = response.to_a
        RUBY
        COOKIES.without_request(:have_cookie_jar?, :cookie_jar)

        # Any store's own steps are called, so this serves them all.
        SESSION = Stage.new(:session, "Rack::Session::Abstract::Persisted", steps: %i[context]) { |at| <<~RUBY } #: Stage
          #{at.local(:request)} = #{at.this}.__send__(:make_request, env)
          #{at.this}.__send__(:prepare_session, #{at.local(:request)})
          if #{at.local(:request)}.env.equal?(env)
            #{at.inner}
          else
            response = #{at[:@app]}.call(#{at.local(:request)}.env)
          end
          status, headers, body = response
          #{at.this}.commit_session(#{at.local(:request)}, ::Rack::Response::Raw.new(status, headers))
          response = [status, headers, body]
        RUBY
        SESSION.path.assumptions.loads "ActionDispatch::Session::AbstractStore"

        POLICIES = {content_security_policy: "ContentSecurityPolicy", permissions_policy: "PermissionsPolicy"}.map do |policy, name|
          Stage.new(policy, "ActionDispatch::#{name}::Middleware") { |at| <<~RUBY }.without_request(policy)
            #{at.inner}
            #{at.replay} if env["action_dispatch.#{policy}"]
          RUBY
        end #: Array[Stage]

        ALL = [
          ASSUME_SSL, SSL, STATIC, EXECUTOR, REQUEST_ID, REMOTE_IP, SHOW_EXCEPTIONS, DEBUG_EXCEPTIONS, CALLBACKS, COOKIES, SESSION, *POLICIES
        ].freeze #: Array[Stage]
      end
    end
  end
end
