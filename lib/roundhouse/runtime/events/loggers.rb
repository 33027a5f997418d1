# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Events
      # A logger as Rails sets one up: its level, and a line with its tags. Each goes through half a dozen methods on stock Rails.
      module Loggers
        THREAD_LEVEL = "ActiveSupport::LoggerThreadSafeLevel"
        SIMPLE = "ActiveSupport::Logger::SimpleFormatter"
        TAGGED = "ActiveSupport::TaggedLogging::Formatter"

        module Logger
          #: () -> Integer
          def _roundhouse_level
            ::ActiveSupport::IsolatedExecutionState[@local_level_key || local_level_key] || (@level if @level_override&.size == 0) || level
          end

          #: (String?) { () -> untyped } -> untyped
          def _roundhouse_info(message)
            return true if @logdev.nil? || _roundhouse_level > ::Logger::INFO

            message = yield if block_given?
            formatter = @formatter
            plain = message.instance_of?(String) && TAGGING.covers?(formatter)
            @logdev.write(plain ? "#{formatter.tag_stack.format_message(message)}\n" : format_message(format_severity(::Logger::INFO), Time.now, @progname, message))
            true
          end
        end

        PATH = Linker::FastPath.new(:loggers) #: Linker::FastPath
        PATH.replaces "Logger", with: Logger

        # Tagging extends the logger and its formatter.
        LEVEL = PATH.guard(
          {"Logger" => %i[debug? info?], THREAD_LEVEL => %i[local_level local_level_key]},
          singletons: true, chains: {level: [THREAD_LEVEL, "Logger"], level_key: %w[Logger], level_override: %w[Logger]}
        ) #: Linker::Guard
        WRITER = PATH.guard({"Logger" => %i[info add format_severity format_message]}, singletons: true) #: Linker::Guard
        TAGGING = PATH.guard({}, singletons: true, chains: {call: [TAGGED, SIMPLE, "Logger::Formatter"], tag_stack: [TAGGED]}) #: Linker::Guard

        #: (untyped) -> bool
        def self.debug?(logger) = LEVEL.covers?(logger) ? logger._roundhouse_level <= ::Logger::DEBUG : !!logger.debug?

        #: (untyped) -> bool
        def self.info?(logger) = LEVEL.covers?(logger) ? logger._roundhouse_level <= ::Logger::INFO : !!logger.info?

        #: (untyped) -> bool
        def self.writes?(logger) = LEVEL.covers?(logger) && WRITER.covers?(logger)
      end
    end
  end
end
