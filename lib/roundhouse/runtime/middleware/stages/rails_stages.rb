# frozen_string_literal: true

require_relative "../../events/request_tags"
require_relative "../stage"

module Roundhouse
  module Runtime
    module Middleware
      # The middleware of Railties and Active Support.
      module RailsStages
        # Its steps are extension points, and are called. It takes over the `request` that `remote_ip` has made, which only reads the env.
        LOGGER = Stage.new(:request_logger, "Rails::Rack::Logger", steps: %i[call_app logger]) do |at|
          request, tags, handle = %i[request tags handle].map { |name| at.local(name) }
          finish = "#{at.this}.__send__(:finish_request_instrumentation, #{handle}, #{tags})"
          <<~RUBY
            #{request} = (request ||= ::ActionDispatch::Request.new(env))
            request = nil
            logger = ::Rails.logger
            stack = ::Roundhouse::Runtime::Events::RequestTags.stack_of(logger)
            pushing = (stack || logger.respond_to?(:push_tags)) && [*#{at.this}.__send__(:compute_tags, #{request})]
            #{tags} = pushing ? (stack ? stack.push_tags(pushing) : logger.push_tags(*pushing)).size : 0
            env["rails.rack_logger_tag_count"] = #{tags}
            begin
              #{handle} = ::ActiveSupport::Notifications.instrumenter.build_handle("request.action_dispatch", {request: #{request}})
              #{handle}.start
              ::Rails.logger.info { #{at.this}.__send__(:started_request_message, #{request}) }
              #{at.inner}
              status, headers, body = response
              body = #{at.on_close("body", finish, handle, tags)}
              response.frozen? ? response = [status, headers, body] : response[2] = body
            rescue Exception
              #{finish}
              raise
            end
          RUBY
        end #: Stage

        SILENCE_REQUEST = Stage.new(:silence_request, "Rails::Rack::SilenceRequest") { |at| <<~RUBY } #: Stage
          if #{at[:@path]} === env["PATH_INFO"]
            #{at.stock}
          else
            #{at.inner}
          end
        RUBY

        LOCAL_CACHE = Stage.new(:local_cache, "ActiveSupport::Cache::Strategy::LocalCache::Middleware") do |at|
          home = "::ActiveSupport::Cache::Strategy::LocalCache"
          open, close = if at.middleware.respond_to?(:cache)
            ["#{at[:@cache]}.new_local_cache", "#{at[:@cache]}.unset_local_cache"]
          else
            ["#{home}::LocalStore.new", "nil"].map { |store| "#{home}::LocalCacheRegistry.set_cache_for(#{at[:@local_cache_key]}, #{store})" }
          end
          <<~RUBY
            begin
              #{open}
              #{at.inner}
              response[2] = #{at.on_close("response[2]", close.to_s)}
              #{at.local(:deferred)} = true
            rescue ::Rack::Utils::InvalidParameterError
              response = [400, {}, []]
            ensure
              #{close} unless #{at.local(:deferred)}
            end
          RUBY
        end #: Stage

        ALL = [LOGGER, LOCAL_CACHE].freeze #: Array[Stage]
      end
    end
  end
end
