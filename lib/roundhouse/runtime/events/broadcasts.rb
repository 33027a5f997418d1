# frozen_string_literal: true

require_relative "loggers"

module Roundhouse
  module Runtime
    module Events
      # `Rails.logger`. It broadcasts to a list of loggers, which in production holds one.
      module Broadcasts
        BROADCAST = "ActiveSupport::BroadcastLogger"

        module BroadcastLogger
          #: () -> bool
          def debug? = (logger = Broadcasts.only(@broadcasts)) ? Loggers.debug?(logger) : _roundhouse_stock_debug?

          #: () -> bool
          def info? = (logger = Broadcasts.only(@broadcasts)) ? Loggers.info?(logger) : _roundhouse_stock_info?

          #: (*untyped, **untyped) ?{ (*untyped, **untyped) -> untyped } -> untyped
          def info(*arguments, **options, &)
            message = arguments[0]
            logger = Broadcasts.only(@broadcasts) if arguments.size <= 1 && options.empty? && (block_given? ? message.nil? : String === message)
            (logger && DISPATCH.covers?(self) && Loggers::WRITER.covers?(logger)) ? logger._roundhouse_info(message, &) : _roundhouse_stock_info(*arguments, **options, &)
          end

          private

          # `push_tags`, `pop_tags`, `tagged` and `flush` come this way.
          #: (Symbol, *untyped, **untyped) ?{ () -> untyped } -> untyped
          def method_missing(name, ...)
            logger = Broadcasts.only(@broadcasts)
            logger&.respond_to?(name) ? logger.send(name, ...) : _roundhouse_stock_method_missing(name, ...)
          end

          #: (Symbol, bool) -> bool
          def respond_to_missing?(name, include_all)
            (logger = Broadcasts.only(@broadcasts)) ? !!logger.respond_to?(name, include_all) : _roundhouse_stock_respond_to_missing?(name, include_all)
          end
        end

        PATH = Linker::FastPath.new(:broadcasts) #: Linker::FastPath
        PATH.replaces BROADCAST, with: BroadcastLogger

        DISPATCH = PATH.guard({BROADCAST => %i[dispatch]}) #: Linker::Guard
        PLAIN = PATH.guard({BROADCAST => %i[broadcasts dispatch debug? info? info]}, chains: {nil?: []}) #: Linker::Guard

        # The one logger behind a broadcast, if both are as Rails sets them up. It may then be asked in the broadcast's place.
        #: (untyped) -> untyped
        def self.behind(broadcast)
          return unless PLAIN.covers?(broadcast)

          loggers = broadcast.broadcasts
          logger = loggers[0]
          logger if loggers.size == 1 && Loggers::WRITER.covers?(logger)
        end

        # That logger, if it would write a line at level info.
        #: (untyped) -> untyped
        def self.speaking(broadcast)
          logger = behind(broadcast)
          logger if logger&._roundhouse_speaks?
        end

        #: (Array[untyped]) -> untyped
        def self.only(loggers) = (loggers[0] if loggers.size == 1 && PATH.active?)
      end
    end
  end
end
