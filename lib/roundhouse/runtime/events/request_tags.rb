# frozen_string_literal: true

require_relative "loggers"

module Roundhouse
  module Runtime
    module Events
      # Putting a request's tags on the log and taking them off again. Rails reaches the stack of tags by `method_missing`, three times.
      module RequestTags
        TAGGED = "ActiveSupport::TaggedLogging"
        # A broadcast that defined any of these would not reach `method_missing` as Rails' does.
        UNDEFINED = %i[push_tags pop_tags flush respond_to?].to_h { |name| [name, []] }.freeze #: Hash[Symbol, Array[String]]

        module Logger
          private

          #: (untyped, Integer) -> untyped
          def finish_request_instrumentation(handle, count)
            return _roundhouse_stock_finish_request_instrumentation(handle, count) unless PATH.active?

            handle.finish
            logger = self.logger
            stack = RequestTags.stack_of(logger) if logger.equal?(::ActiveSupport::LogSubscriber.logger)
            if stack
              # Flushing drops every tag, so none need be popped first.
              stack.clear
              nil
            else
              logger.pop_tags(count) if logger.respond_to?(:pop_tags) && count > 0
              ::ActiveSupport::LogSubscriber.flush_all!
            end
          end
        end

        module TagStack
          # A request or a job has one tag, as a rule. `flatten!` would ask it whether it is an array.
          #: (Array[untyped]) -> Array[untyped]
          def push_tags(tags)
            tag = tags[0] if tags.instance_of?(Array) && tags.size == 1 && !tags.frozen?
            return _roundhouse_stock_push_tags(tags) unless String === tag && TAG.covers?(tag) && !(_ = tag).blank?

            @tags_string = nil
            @tags << tag
            tags
          end
        end

        PATH = Linker::FastPath.new(:request_tags) #: Linker::FastPath
        PATH.replaces "Rails::Rack::Logger", with: Logger
        PATH.replaces "#{TAGGED}::TagStack", with: TagStack
        PATH.assumptions.skips "ActiveSupport::LogSubscriber.", :flush_all!
        PATH.assumptions.skips "#{TAGGED}::TagStack", :pop_tags, :clear

        TAG = PATH.guard({}, chains: {to_ary: [], respond_to?: [], respond_to_missing?: [], method_missing: []}) #: Linker::Guard
        BROADCAST = PATH.guard({"ActiveSupport::BroadcastLogger" => %i[method_missing respond_to_missing? broadcasts]}, chains: UNDEFINED) #: Linker::Guard
        LOGGER = PATH.guard({TAGGED => %i[push_tags pop_tags clear_tags!]}, singletons: true, chains: {flush: [TAGGED], respond_to?: []}) #: Linker::Guard
        FORMATTER = PATH.guard({Loggers::TAGGED => %i[push_tags pop_tags clear_tags!]}, singletons: true) #: Linker::Guard

        # The tags of a broadcast to one logger, which is what Rails sets up in production.
        #: (untyped) -> untyped
        def self.stack_of(broadcast)
          loggers = broadcast.broadcasts if BROADCAST.covers?(broadcast)
          formatter = loggers[0].formatter if loggers&.size == 1 && LOGGER.covers?(loggers[0])
          formatter.tag_stack if FORMATTER.covers?(formatter)
        end
      end
    end
  end
end
