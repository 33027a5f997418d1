# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Events
      # Those who hear one event at one moment. Where that is nobody, or only Rails itself, they are told without Rails' handle and groups.
      class Listeners
        # @rbs @any: bool
        # @rbs @nobody: bool
        # @rbs @timer: untyped
        # @rbs @logger: untyped
        # @rbs @guard: Linker::Guard?
        # @rbs @method: Symbol
        # @rbs @lines: untyped

        # What Rails' own log subscribers read of an event. Its CPU time, which they do not, takes a system call at each end.
        # @rbs skip
        Event = Struct.new(:name, :payload, :duration, :gc_time)

        # As `Fanout#groups_for` gives them.
        attr_reader :groups #: Hash[untyped, Array[untyped]]

        #: (String, Hash[untyped, Array[untyped]], any: bool) -> void
        def initialize(name, groups, any:)
          @groups = groups
          @any = any
          @nobody = groups.empty?
          fanout = ::ActiveSupport::Notifications::Fanout
          sole = groups.values.flatten(1).then { |delegates| delegates.first if delegates.size == 1 }
          @timer = (sole if groups.key?(fanout::MonotonicTimedGroup))
          @guard = Notifications::LOGGED[name]
          @logger = (sole if @guard && groups.key?(fanout::EventObjectGroup))
          @method = name[/\w*/].to_s.to_sym if @logger
          @lines = Notifications::LINES[name]
        end

        #: () -> bool
        def any? = @any

        #: () -> bool
        def nobody? = @nobody

        # The only listener, if it takes nothing but times and the payload.
        attr_reader :timer #: untyped

        #: () -> boolish
        def direct? = @timer || @nobody || (@logger && @guard&.covers?(@logger))

        #: [T] (String, String?, untyped) { () -> T } -> T
        def announce(name, id, payload)
          started = Process.clock_gettime(Process::CLOCK_MONOTONIC) unless @nobody
          collected = GC.total_time if @logger
          begin
            yield
          rescue Exception => error # standard:disable Lint/RescueException
            payload[:exception] = [error.class.name, error.message]
            payload[:exception_object] = error
            raise error
          ensure
            finished = Process.clock_gettime(Process::CLOCK_MONOTONIC) if started
            if collected && started && finished
              log(name, payload, (finished - started) * 1000.0, (GC.total_time - collected) / 1_000_000.0)
            else
              @timer&.call(name, started, finished, id, payload)
            end
          end
        end

        private

        # The guard is asked again, since the subscriber may have been patched while the event lasted.
        #: (String, untyped, Float, Float) -> void
        def log(name, payload, duration, collecting)
          logger = @logger.__send__(:logger) or return
          writer = Broadcasts.speaking(logger) if @lines && @guard&.covers?(@logger)
          return if writer && @lines.write(writer, @logger, payload, duration, collecting)

          @logger.send(@method, Event.new(name, payload, duration, collecting))
        rescue => error
          @logger.__send__(:log_exception, name, error)
        end
      end
    end
  end
end
