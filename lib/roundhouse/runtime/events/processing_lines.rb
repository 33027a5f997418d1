# frozen_string_literal: true

require_relative "broadcasts"

module Roundhouse
  module Runtime
    module Events
      # The lines `Processing by ...` and `Parameters: ...`. The parameters are written natively, if they are ASCII text.
      module ProcessingLines
        SUBSCRIBER = "ActionController::LogSubscriber"
        # Ruby 3.4 put spaces around it.
        ARROW = {"" => ""}.inspect[/ ?=> ?/].freeze #: String?

        module Actions
          #: (untyped) -> untyped
          def start_processing(event)
            payload = event.payload
            format = payload[:format]
            writer = Broadcasts.behind(logger) if Symbol === format && PLAIN.covers?(self)
            return _roundhouse_stock_start_processing(event) unless writer && writer._roundhouse_level <= ::Logger::INFO

            omitted = ::ActionController::LogSubscriber::INTERNAL_PARAMS
            text = Native.parameter_text(payload[:params], ::ActiveSupport::HashWithIndifferentAccess, omitted, ARROW)
            return _roundhouse_stock_start_processing(event) unless text

            writer._roundhouse_info("Processing by #{payload[:controller]}##{payload[:action]} as #{format.name.upcase}")
            writer._roundhouse_info("  Parameters: #{text}") unless text == "{}"
          end
        end

        PATH = Linker::FastPath.new(:processing_lines) #: Linker::FastPath
        PATH.assumptions.loads "ActionController::Base"
        PATH.replaces SUBSCRIBER, with: Actions
        PATH.assumptions.tap do |assume|
          assume.reads SUBSCRIBER, :INTERNAL_PARAMS
          assume.skips "ActiveSupport::HashWithIndifferentAccess", :each_pair, :inspect
          %w[Hash Array String].each { |owner| assume.skips owner, :inspect }
        end

        PLAIN = PATH.guard({SUBSCRIBER => %i[logger], "ActiveSupport::LogSubscriber" => %i[info]}) #: Linker::Guard
      end
    end
  end
end
