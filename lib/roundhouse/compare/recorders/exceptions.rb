# frozen_string_literal: true

require_relative "../masks"

module Roundhouse
  module Compare
    module Recorders
      # Exceptions that become an error page, reach the server, or go to `Rails.error`.
      class Exceptions
        # @rbs @journal: Journal
        # @rbs @frames: OwnFrames

        MAX_CAUSES = 8

        #: (Journal, OwnFrames) -> void
        def initialize(journal, frames)
          @journal = journal
          @frames = frames
        end

        #: (Patches) -> void
        def install(patches)
          return unless FrontEnd.rails?

          interceptors = ::ActionDispatch::DebugExceptions.interceptors
          interceptor = ->(_request, error) { record(error) }
          interceptors << interceptor
          ::Rails.error.subscribe(self)
          patches.on_undo do
            interceptors.delete(interceptor)
            ::Rails.error.unsubscribe(self)
          end
        end

        # As a subscriber of `Rails.error`.
        #: (Exception, handled: bool, severity: Symbol, **untyped) -> void
        def report(error, handled:, severity:, **)
          record(error, "reported (#{severity}, #{handled ? "handled" : "unhandled"}): ")
        end

        #: (Exception, ?String) -> void
        def record(error, prefix = "")
          chain = Enumerator.produce(error) { |link| link.cause or raise StopIteration }.first(MAX_CAUSES)
          @journal.record(:exceptions) { prefix + chain.map { |link| describe(link) }.join("\ncaused by ") }
        end

        private

        #: (Exception) -> String
        def describe(error)
          heading = Masks.message("#{error.class}: ".b + error.message.b)
          [heading, *@frames.of(error).map { |frame| "  #{frame}".b }].join("\n")
        end
      end
    end
  end
end
