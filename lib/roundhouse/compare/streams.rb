# frozen_string_literal: true

module Roundhouse
  module Compare
    # An action that streams runs in a thread of its own, which may still be logging when the body ends. Left alone, those lines would land
    # in this request or the next, by chance.
    module Streams
      PATIENCE_SECONDS = 5

      #: (Patches) -> void
      def self.install(patches)
        start = patches.replace(::ActionController::Live, :new_controller_thread) do |controller, &action|
          finished = Thread.current[:roundhouse_stream] = Thread::Queue.new
          start.bind_call(controller) do
            action.call
          ensure
            finished.close
          end
        end
      end

      #: () -> void
      def self.wait
        Thread.current[:roundhouse_stream]&.pop(timeout: PATIENCE_SECONDS)
        Thread.current[:roundhouse_stream] = nil
      end
    end
  end
end
