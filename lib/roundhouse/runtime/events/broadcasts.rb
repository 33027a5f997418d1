# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Events
      # `Rails.logger`. It broadcasts to a list of loggers, which in production holds one.
      module Broadcasts
        BROADCAST = "ActiveSupport::BroadcastLogger"

        module BroadcastLogger
          #: () -> bool
          def debug? = (@broadcasts.size == 1 && PATH.active?) ? !!@broadcasts[0].debug? : _roundhouse_stock_debug?

          #: () -> bool
          def info? = (@broadcasts.size == 1 && PATH.active?) ? !!@broadcasts[0].info? : _roundhouse_stock_info?

          private

          # `push_tags`, `pop_tags`, `tagged` and `flush` come this way.
          #: (Symbol, *untyped, **untyped) ?{ () -> untyped } -> untyped
          def method_missing(name, ...)
            usual = @broadcasts.size == 1 && PATH.active? && @broadcasts[0].respond_to?(name)
            usual ? @broadcasts[0].send(name, ...) : _roundhouse_stock_method_missing(name, ...)
          end

          #: (Symbol, bool) -> bool
          def respond_to_missing?(name, include_all)
            (@broadcasts.size == 1 && PATH.active?) ? !!@broadcasts[0].respond_to?(name, include_all) : _roundhouse_stock_respond_to_missing?(name, include_all)
          end
        end

        module Info
          # The block runs once, however often the logger calls it.
          #: (*untyped, **untyped) ?{ (*untyped, **untyped) -> untyped } -> untyped
          def info(*arguments, **options, &block)
            return _roundhouse_stock_info(*arguments, **options, &block) unless @broadcasts.size == 1 && DISPATCH.covers?(self)
            return @broadcasts[0].info(*arguments, **options) unless block_given?

            called = message = nil
            @broadcasts[0].info(*arguments, **options) do |*given, **named|
              next message if called

              called = true
              message = yield(*given, **named)
            end
          end
        end

        PATH = Linker::FastPath.new(:broadcasts) #: Linker::FastPath
        PATH.replaces BROADCAST, with: BroadcastLogger
        PATH.replaces BROADCAST, with: Info if RailsVersion.broadcast_returns_result?

        DISPATCH = PATH.guard({BROADCAST => %i[dispatch]}) #: Linker::Guard
      end
    end
  end
end
