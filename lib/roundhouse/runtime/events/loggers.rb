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

          #: () -> bool
          def _roundhouse_speaks? = !@logdev.nil? && _roundhouse_level <= ::Logger::INFO

          #: (String?) ?{ () -> untyped } -> untyped
          def _roundhouse_info(message)
            return true unless _roundhouse_speaks?

            _roundhouse_write(block_given? ? yield : message)
          end

          # A line at level info, for a caller that has asked `_roundhouse_speaks?`.
          #: (untyped) -> true
          def _roundhouse_write(message)
            formatter = @formatter
            if message.instance_of?(String) && TAGGING.covers?(formatter)
              stack = formatter.tag_stack
              tags = stack.tags
              @logdev.write((tags.size == 1) ? "[#{tags[0]}] #{message}\n" : "#{stack.format_message(message)}\n")
            else
              @logdev.write(format_message(format_severity(::Logger::INFO), Time.now, @progname, message))
            end
            true
          end
        end

        PATH = Linker::FastPath.new(:loggers) #: Linker::FastPath
        PATH.replaces "Logger", with: Logger
        PATH.assumptions.skips "ActiveSupport::TaggedLogging::TagStack", :format_message

        LEVELS = {level: [THREAD_LEVEL, "Logger"], level_key: %w[Logger], level_override: %w[Logger]}.freeze #: Hash[Symbol, Array[String]]

        # Tagging extends the logger and its formatter.
        LEVEL = PATH.guard({"Logger" => %i[debug? info?], THREAD_LEVEL => %i[local_level local_level_key]}, singletons: true, chains: LEVELS) #: Linker::Guard
        WRITER = PATH.guard(
          LEVEL.guarded.merge("Logger" => %i[debug? info? info add format_severity format_message]), singletons: true, chains: LEVELS
        ) #: Linker::Guard
        TAGGING = PATH.guard({}, singletons: true, chains: {call: [TAGGED, SIMPLE, "Logger::Formatter"], tag_stack: [TAGGED]}) #: Linker::Guard

        #: (untyped) -> bool
        def self.debug?(logger) = LEVEL.covers?(logger) ? logger._roundhouse_level <= ::Logger::DEBUG : !!logger.debug?

        #: (untyped) -> bool
        def self.info?(logger) = LEVEL.covers?(logger) ? logger._roundhouse_level <= ::Logger::INFO : !!logger.info?
      end
    end
  end
end
