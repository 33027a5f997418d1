# frozen_string_literal: true

require "rack/body_proxy"
require_relative "../../rails_version"

module Roundhouse
  module Runtime
    module Middleware
      # One proxy around a body for all the middleware of a run. Each would make its own, with a proc, and `each` would find the body
      # by `method_missing` through them all.
      module BodyProxies
        # @rbs skip
        class Proxy < ::Rack::BodyProxy
          # `latest` is the run's own proxy for this request, which nothing outside the run has seen.
          def self.around(body, latest, run) = (latest&.equal?(body) && !latest.closed?) ? latest : new(body, run)

          def initialize(body, run)
            @body = body
            @run = run
            @closed = false
            @closers = []
          end

          # Adds a method of the run, and its arguments.
          def _roundhouse_then(name, first, second)
            @closers.push(name, first, second)
            self
          end

          def each(...) = @body.__send__(:each, ...)

          # Rack 2's proxy passes it on like any other method.
          unless RailsVersion.rack2?
            def to_ary
              @body.__send__(:to_ary)
            ensure
              close
            end
          end

          def respond_to?(name, include_all = false)
            case name.to_sym
            when :each, :to_ary, :to_path then @body.respond_to?(name, include_all)
            else super
            end
          end

          def close
            return if @closed

            @closed = true
            begin
              @body.close if @body.respond_to?(:close)
            ensure
              _roundhouse_finish(0)
            end
          end

          # The closers' arguments include the env, with the app's secrets.
          def inspect = "#<#{self.class} #{@body.inspect}>"

          private

          # Each runs even if one before it raises.
          def _roundhouse_finish(at)
            @run.__send__(@closers[at], @closers[at + 1], @closers[at + 2])
          ensure
            _roundhouse_finish(at + 3) if at + 3 < @closers.size
          end
        end

        PATH = Linker::FastPath.new(:body_proxies) #: Linker::FastPath
        PATH.assumptions.skips "Rack::BodyProxy.", :new
        PATH.assumptions.skips "Rack::BodyProxy", :initialize, :close, :closed?, :each, :to_ary, :to_path, :method_missing, :respond_to_missing?, :respond_to?
      end
    end
  end
end
