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
            writer = Broadcasts.speaking(logger) if PLAIN.covers?(self)
            lines = ProcessingLines.write(writer, self, event.payload) if writer
            lines ? (true if lines == 2) : _roundhouse_stock_start_processing(event)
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

        # How many lines it wrote.
        #: (untyped, untyped, Hash[Symbol, untyped], ?Float?, ?Float?) -> Integer?
        def self.write(writer, subscriber, payload, _duration = nil, _collecting = nil)
          format, omitted = payload[:format], ::ActionController::LogSubscriber::INTERNAL_PARAMS
          return unless Symbol === format && PLAIN.covers?(subscriber)

          text = Native.parameter_text(payload[:params], ::ActiveSupport::HashWithIndifferentAccess, omitted, ARROW) or return
          writer._roundhouse_write("Processing by #{payload[:controller]}##{payload[:action]} as #{format.name.upcase}")
          return 1 if text == "{}"

          writer._roundhouse_write("  Parameters: #{text}")
          2
        end
      end
    end
  end
end
