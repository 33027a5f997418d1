# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Rails works out a structured event's payload as each template starts, and only then asks whether the event is wanted.
    module RenderEvents
      module Start
        #: (String, untyped, untyped) -> untyped
        def start(name, id, payload)
          _roundhouse_stock_start(name, id, payload) unless RenderEvents.idle?
        end
      end

      PATH = Linker::FastPath.new(:render_events) #: Linker::FastPath
      PATH.replaces "ActionView::StructuredEventSubscriber::Start", with: Start
      PATH.assumptions.skips "ActionView::StructuredEventSubscriber::Start", :from_rails_root, :rails_root

      REPORTER = PATH.guard({"ActiveSupport::EventReporter" => %i[debug]}) #: Linker::Guard
      SUBSCRIBER = PATH.guard({"ActionView::StructuredEventSubscriber::Start" => %i[start finish]}) #: Linker::Guard

      # Whether this subscriber does nothing while `idle?`.
      #: (untyped) -> bool
      def self.owns?(subscriber) = PATHS.include?(PATH) && subscriber.instance_of?(::ActionView::StructuredEventSubscriber::Start) && SUBSCRIBER.covers?(subscriber)

      #: () -> bool
      def self.idle?
        reporter = ::ActiveSupport.event_reporter
        REPORTER.covers?(reporter) && !reporter.debug_mode?
      end
    end
  end
end
