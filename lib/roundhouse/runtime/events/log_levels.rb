# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Events
      # The question that each log subscriber is asked for every event: whether its logger's level lets it speak.
      module LogLevels
        module LogSubscriber
          #: (untyped) -> untyped
          def silenced?(event)
            return _roundhouse_stock_silenced?(event) unless PATH.active?

            logger = self.logger
            logger.nil? || @event_levels[event]&.call(logger)
          end

          private

          #: (?untyped) ?{ () -> untyped } -> untyped
          def info(progname = nil, &) = PATH.active? ? logger&.info(progname, &) : _roundhouse_stock_info(progname, &)
        end

        PATH = Linker::FastPath.new(:log_levels) #: Linker::FastPath
        PATH.replaces "ActiveSupport::LogSubscriber", with: LogSubscriber
      end
    end
  end
end
