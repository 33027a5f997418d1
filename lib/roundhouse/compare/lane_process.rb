# frozen_string_literal: true

require_relative "../error"
require_relative "options"
require_relative "walker"
require_relative "../bench/timer"
require_relative "../profile/sampler"

module Roundhouse
  module Compare
    # The main loop of a lane's process. The first message says what worker to make; each later one calls a method on it.
    module LaneProcess
      REQUESTS_FD = 3
      REPLIES_FD = 4

      #: () -> void
      def self.run
        requests = IO.new(REQUESTS_FD, "rb")
        replies = IO.new(REPLIES_FD, "wb")
        requests.close_on_exec = replies.close_on_exec = true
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

      #: (untyped, Symbol, Array[untyped]) -> [Symbol, untyped]
      def self.answer(worker, name, arguments)
        [:ok, worker.public_send(name, *arguments)]
      rescue Error => error
        [:error, error.message]
      rescue StandardError, ScriptError => error
        [:error, error.full_message(highlight: false).lines.first(12).join]
      end

      private_class_method :answer
    end
  end
end
