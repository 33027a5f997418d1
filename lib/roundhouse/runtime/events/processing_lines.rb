# frozen_string_literal: true

require_relative "../shared/table"

module Roundhouse
  module Runtime
    module Events
      # The line `Processing by ArticlesController#index as HTML`, and the parameters that may follow it.
      module ProcessingLines
        SUBSCRIBER = "ActionController::LogSubscriber"
        FORMATS = Table.new #: Table

        module LogSubscriber
          #: (untyped) -> untyped
          def start_processing(event)
            payload = event.payload
            format = payload[:format]
            return _roundhouse_stock_start_processing(event) unless Symbol === format && WRITER.covers?(self)

            logger = self.logger
            return unless logger.info?

            shown = nil #: Hash[untyped, untyped]?
            payload[:params].each_pair { |name, value| (shown ||= {})[name] = value unless ::ActionController::LogSubscriber::INTERNAL_PARAMS.include?(name) }
            logger.info("Processing by #{payload[:controller]}##{payload[:action]} as #{FORMATS.fetch(format) { format.name.upcase }}")
            logger.info("  Parameters: #{shown.inspect}") if shown
          end
        end

        PATH = Linker::FastPath.new(:processing_lines) #: Linker::FastPath
        PATH.assumptions.loads "ActionController::Base"
        PATH.replaces SUBSCRIBER, with: LogSubscriber

        WRITER = PATH.guard({"ActiveSupport::LogSubscriber" => %i[info]}) #: Linker::Guard
      end
    end
  end
end
