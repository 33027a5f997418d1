# frozen_string_literal: true

require_relative "../error"
require_relative "options"
require_relative "walker"
require_relative "../bench/timer"

module Roundhouse
  module Compare
    # The main loop of a lane's process. The first message says what worker to make; each later one calls a method on it.
    module LaneProcess
      REQUESTS_FD = 3
      REPLIES_FD = 4

      class << self
        #: () -> void
        def run
          requests, replies = [IO.new(REQUESTS_FD, "rb"), IO.new(REPLIES_FD, "wb")].each { |io| io.close_on_exec = true }
          worker_class, *settings = Marshal.load(requests)
          worker = worker_class.new(*settings)
          until requests.eof?
            name, *arguments = Marshal.load(requests)
            replies.write(Marshal.dump(answer(worker, name, arguments)))
            replies.flush
          end
          # The app's `at_exit` hooks might flush something to the outside.
          exit!(true)
        end

        private

        #: (untyped, Symbol, Array[untyped]) -> [Symbol, untyped]
        def answer(worker, name, arguments)
          [:ok, worker.public_send(name, *arguments)]
        rescue Error => error
          [:error, error.message]
        rescue StandardError, ScriptError => error
          [:error, error.full_message(highlight: false).lines.first(12).join]
        end
      end
    end
  end
end
