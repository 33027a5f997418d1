# frozen_string_literal: true

require "rbconfig"
require "tempfile"
require_relative "../error"
require_relative "lane_process"

module Roundhouse
  module Compare
    # A process that runs the app stock or lowered, and the calls that drive the worker in it.
    class Lane
      # @rbs @stderr: File
      # @rbs @requests: IO
      # @rbs @replies: IO
      # @rbs @pid: Integer?

      PROGRAM = File.expand_path("../lane_process", __FILE__) #: String
      STDERR_LINES_SHOWN = 20

      attr_reader :name #: Symbol

      # Starts the process and its boot. `reply` waits for the boot, so several lanes can boot at once.
      #: (Symbol, Array[untyped], Hash[String, String?], String) -> void
      def initialize(name, recipe, env, scratch)
        @name = name
        @stderr = Tempfile.create("stderr", scratch)
        their_requests, @requests = IO.pipe(binmode: true)
        @replies, their_replies = IO.pipe(binmode: true)
        @pid = start(env, their_requests, their_replies)
        [their_requests, their_replies].each(&:close)
        write(recipe)
        ask(:boot)
      end

      #: (Symbol, *untyped) -> untyped
      def call(method, *arguments)
        ask(method, *arguments)
        reply
      end

      #: (Symbol, *untyped) -> void
      def ask(method, *arguments) = write([method, *arguments])

      #: () -> untyped
      def reply
        outcome, value = Marshal.load(@replies)
        raise Error, "in the #{name} lane, #{value}" if outcome == :error

        value
      rescue EOFError, ArgumentError
        raise Error, obituary
      end

      # Nothing in the process is worth saving: its data is a copy, or a transaction that ends with the connection.
      #: () -> Process::Status?
      def stop
        pid = @pid or return

        @pid = nil
        Process.kill("KILL", pid)
        [@requests, @replies, @stderr].each(&:close)
        Process.wait2(pid)&.last
      end

      private

      #: (Hash[String, String?], IO, IO) -> Integer
      def start(env, requests, replies)
        command = [
          env.merge("DISABLE_ROUNDHOUSE" => (name == :lowered) ? nil : "1"),
          RbConfig.ruby, "-e", "require ARGV.shift; Roundhouse::Compare::LaneProcess.run", PROGRAM,
          {:in => File::NULL, :out => File::NULL, :err => @stderr, LaneProcess::REQUESTS_FD => requests, LaneProcess::REPLIES_FD => replies}
        ] #: untyped
        spawn(*command)
      end

      #: (untyped) -> void
      def write(message)
        @requests.write(Marshal.dump(message))
      rescue Errno::EPIPE
        raise Error, obituary
      end

      #: () -> String
      def obituary
        status = stop.to_s.sub(/\Apid \d+ /, "")
        last_words = File.read(@stderr.path).scrub.lines.last(STDERR_LINES_SHOWN).join
        "the #{name} lane's process ended early (#{status}).\n#{last_words}".chomp
      end
    end
  end
end
