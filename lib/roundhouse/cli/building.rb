# frozen_string_literal: true

require_relative "../app"
require_relative "../stopwatch"

module Roundhouse
  module CLI
    # A command that boots the app on stock Rails and compiles it.
    class Building < Command
      # @rbs @stopwatch: Stopwatch?

      private

      #: () -> Stopwatch
      def stopwatch = @stopwatch ||= Stopwatch.new { |step| progress(step) }

      # The block runs before the app's output is given its usual place again.
      #: [T] (?explain: (^(Reflection::Source) -> boolish)?) { (Roundhouse::Build) -> T } -> T
      def compile(explain: nil)
        ENV["DISABLE_ROUNDHOUSE"] = "1"
        diverting_output do
          stopwatch.measure("Booting the app") { App.find.boot_for_build }
          require_relative "../build"
          yield Roundhouse::Build.new(stopwatch:, &explain)
        end
      ensure
        progress nil
      end

      # Production apps log to standard output, where it would spoil a report that a program reads.
      #: [T] () { () -> T } -> T
      def diverting_output
        stdout = STDOUT # standard:disable Style/GlobalStdStream -- loggers hold this object, whatever $stdout is
        saved = stdout.dup
        stdout.reopen($stderr)
        begin
          yield
        ensure
          stdout.reopen(saved)
          saved.close
        end
      end

      # One line on a terminal, rewritten for each step and cleared at the end.
      #: (String?) -> void
      def progress(step)
        err.print "\r\e[K#{"#{step}…" if step}" if err.tty?
      end
    end
  end
end
