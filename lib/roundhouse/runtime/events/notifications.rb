# frozen_string_literal: true

require_relative "../shared/table"
require_relative "audience"
require_relative "processing_lines"
require_relative "timing_lines"

module Roundhouse
  module Runtime
    module Events
      # `ActiveSupport::Notifications.instrument`. Who listens to an event is worked out when someone subscribes, rather than for each event.
      module Notifications
        FANOUT = "ActiveSupport::Notifications::Fanout"
        SUBSCRIBERS = "#{FANOUT}::Subscribers".freeze #: String
        JOBS = Object.const_defined?("ActiveJob::Railtie") #: bool

        module Entry
          #: (untyped, ?untyped) ?{ (untyped) -> untyped } -> untyped
          def instrument(name, payload = {})
            listeners = Notifications.listeners(notifier, name)
            return _roundhouse_stock_instrument(name, payload) { yield payload if block_given? } unless listeners
            return (yield payload if block_given?) unless listeners.any?

            instrumenter = self.instrumenter
            if listeners.direct? && INSTRUMENTER.covers?(instrumenter)
              listeners.announce(name, instrumenter.id, payload) { yield payload if block_given? }
            else
              instrumenter.instrument(name, payload) { yield payload if block_given? }
            end
          end
        end

        module Instrumenter
          #: (untyped, ?untyped) ?{ (untyped) -> untyped } -> untyped
          def instrument(name, payload = {}, &block)
            listeners = Notifications.listeners(@notifier, name) if HANDLES.covers?(self)
            return _roundhouse_stock_instrument(name, payload, &block) unless listeners&.direct?

            listeners.announce(name, @id, payload) { yield payload if block_given? }
          end
        end

        module Fanout
          #: (untyped) -> untyped
          def listening?(name)
            listeners = Notifications.listeners(self, name)
            listeners ? listeners.any? : _roundhouse_stock_listening?(name)
          end

          #: (untyped) -> untyped
          def groups_for(name) = Notifications.listeners(self, name)&.groups || _roundhouse_stock_groups_for(name)

          #: (?untyped) -> untyped
          def clear_cache(key = nil)
            _roundhouse_stock_clear_cache(key)
          ensure
            Notifications.forget
          end
        end

        PATH = Linker::FastPath.new(:notifications) #: Linker::FastPath
        PATH.replaces "ActiveSupport::Notifications.", with: Entry
        PATH.replaces "ActiveSupport::Notifications::Instrumenter", with: Instrumenter
        PATH.replaces FANOUT, with: Fanout
        PATH.on_change { forget }
        PATH.assumptions.tap do |assume|
          assume.skips "#{SUBSCRIBERS}::Evented", :silenced?, :initialize
          assume.skips "#{FANOUT}::Handle", :initialize, :start, :finish, :finish_with_values
          assume.skips "#{FANOUT}::MonotonicTimedGroup", :initialize, :start, :finish, :each, :now
          assume.skips "#{FANOUT}::EventObjectGroup", :start, :finish, :each, :build_event
          assume.skips "ActiveSupport::Notifications::Event", :initialize, :start!, :finish!, :duration, :gc_time, :payload
        end

        PATH.assumptions.loads "ActiveJob::Base" if JOBS

        NOTIFIER = PATH.guard({FANOUT => %i[subscribe unsubscribe clear_cache all_listeners_for listening? groups_for build_handle]}) #: Linker::Guard
        HANDLES = PATH.guard({"ActiveSupport::Notifications::Instrumenter" => %i[build_handle]}) #: Linker::Guard
        INSTRUMENTER = PATH.guard({"ActiveSupport::Notifications::Instrumenter" => %i[instrument build_handle]}) #: Linker::Guard

        # The events that Rails logs at level info for every request or job. Each has the subscriber that writes its line, and those of
        # its methods that are handed the event.
        LOGGED = {
          "start_processing.action_controller" => {"ActionController::LogSubscriber" => %i[start_processing]},
          "process_action.action_controller" => {"ActionController::LogSubscriber" => %i[process_action]},
          "redirect_to.action_controller" => {"ActionController::LogSubscriber" => %i[redirect_to]},
          "render_layout.action_view" => {"ActionView::LogSubscriber" => %i[render_layout]},
          "enqueue.active_job" => ({"ActiveJob::LogSubscriber" => %i[enqueue queue_name]} if JOBS)
        }.compact.transform_values do |methods|
          PATH.guard(methods, chains: {call: %w[ActiveSupport::LogSubscriber ActiveSupport::Subscriber]})
        end.freeze #: Hash[String, Linker::Guard]

        # Each has a `write`, which puts the event's lines straight in the log, or else is falsy.
        LINES = {
          "start_processing.action_controller" => ProcessingLines,
          "process_action.action_controller" => TimingLines::Completed,
          "render_layout.action_view" => TimingLines::Layout
        }.freeze #: Hash[String, Module]

        # Who would hear this event now. Nil where only Rails can say.
        #: (untyped, untyped) -> Listeners?
        def self.listeners(notifier, name)
          return unless NOTIFIER.covers?(notifier) && notifier.equal?(::ActiveSupport::Notifications.notifier) && name.instance_of?(String)

          # Taken first: if someone subscribes meanwhile, the audience goes into a discarded table.
          audiences = @audiences
          audience = audiences[name]
          audience = audiences.store(name, Audience.new(notifier, name)) unless audience && notifier.equal?(audience.notifier)
          audience.present
        end

        #: () -> void
        def self.forget
          @audiences = Table.new
        end

        forget
      end
    end
  end
end
