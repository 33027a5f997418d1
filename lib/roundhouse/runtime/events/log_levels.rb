# frozen_string_literal: true

require_relative "../../rails_version"
require_relative "broadcasts"

module Roundhouse
  module Runtime
    module Events
      # The question that each log subscriber is asked for every event: whether its logger's level lets it speak.
      module LogLevels
        SUBSCRIBER = "ActiveSupport::LogSubscriber"

        module LogSubscriber
          #: (untyped) -> untyped
          def silenced?(event)
            return _roundhouse_stock_silenced?(event) unless PATH.active?

            logger = self.logger
            logger.nil? || @event_levels[event]&.call(logger)
          end

          #: (untyped) -> untyped
          def event_levels=(levels)
            @event_levels = levels
          ensure
            Notifications.forget
          end

          private

          #: (?untyped) ?{ () -> untyped } -> untyped
          def info(progname = nil, &)
            return _roundhouse_stock_info(progname, &) unless PATH.active?

            logger = self.logger
            writer = Broadcasts.behind(logger) if block_given? ? progname.nil? : String === progname
            writer ? writer._roundhouse_info(progname, &) : logger&.info(progname, &)
          end
        end

        PATH = Linker::FastPath.new(:log_levels) #: Linker::FastPath
        PATH.assumptions.loads "ActionView::Base"
        PATH.replaces SUBSCRIBER, with: LogSubscriber
        PATH.assumptions.reads SUBSCRIBER, :LEVEL_CHECKS

        BY_EVENT = PATH.guard({SUBSCRIBER => %i[silenced? event_levels=]}) #: Linker::Guard
        DEBUG_ONLY = PATH.guard({"ActionView::LogSubscriber::Start" => %i[silenced?]}) #: Linker::Guard
        OF_VIEWS = PATH.guard({"ActionView::LogSubscriber::Utils" => %i[logger]}) #: Linker::Guard
        STRUCTURED = (PATH.guard({"ActiveSupport::StructuredEventSubscriber" => %i[silenced?]}) if RailsVersion.structured_events?) #: Linker::Guard?
        UNEXTENDED = PATH.guard({}) #: Linker::Guard

        # The highest level of its logger at which a subscriber hears an event. Nil unless the level alone decides.
        #: (untyped, String) -> Numeric?
        def self.threshold(subscriber, event)
          return ::Logger::DEBUG if DEBUG_ONLY.covers?(subscriber)

          checks = subscriber.instance_variable_get(:@event_levels) if BY_EVENT.covers?(subscriber)
          return unless checks.instance_of?(Hash)

          levels = ::ActiveSupport::LogSubscriber::LEVEL_CHECKS
          {nil => Float::INFINITY, levels[:debug] => ::Logger::DEBUG, levels[:info] => ::Logger::INFO}[checks[event]]
        end
      end
    end
  end
end
