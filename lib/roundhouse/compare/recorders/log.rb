# frozen_string_literal: true

require_relative "../masks"

module Roundhouse
  module Compare
    module Recorders
      # Takes each line as it reaches a log device, with its format and tags, and keeps it out of the app's log.
      # Adding a logger instead would change the level and the path that Rails takes.
      class Log
        # @rbs @journal: Journal
        # @rbs @frames: OwnFrames

        OWN_MESSAGE = /\A(?:\w, \[.*?\] +\w+ -- .*?: )?(?:\[[^\]]*\] )*roundhouse: /

        #: (Journal, OwnFrames) -> void
        def initialize(journal, frames)
          @journal = journal
          @frames = frames
        end

        #: (Patches) -> void
        def install(patches)
          patches.replace(::Logger::LogDevice, :write) { |_, message| record(message.to_s) }
        end

        private

        #: (String) -> void
        def record(message)
          return if OWN_MESSAGE.match?(message.b)

          lines = message.b.chomp.split("\n", -1).reject { |line| @frames.foreign_in_log?(line) }
          @journal.record(:log) { Masks.log(lines.join("\n")) }
        end
      end
    end
  end
end
