# frozen_string_literal: true

require_relative "../report/tally"
require_relative "building"

module Roundhouse
  module CLI
    class Build < Building
      #: (Array[String]) -> Integer
      def run(argv)
        timed = false
        extra = parse(argv, "build [options]") { |parser| parser.on("--timings", "Show the time of each phase and pass") { timed = true } }
        raise Error, "build takes no arguments, and was given #{extra.first.inspect}" if extra.any?

        build = compile { |built| built.tap { stopwatch.measure("Writing the tree") { built.publish } } }
        tally = Report::Tally.new(build)
        tally.warnings.each { |warning| err.puts "roundhouse: #{warning}" }
        err.puts "roundhouse: code reloading is on in #{FrontEnd.current.environment}, so the app will not use this tree there." if build.reloading?
        out.puts "Lowered #{build.units.size} files into #{build.directory.delete_prefix("#{Dir.pwd}/")}", "", tally.table
        out.puts "", timings(build.compilation) if timed
        FINE
      end

      private

      #: (Compilation) -> Array[String]
      def timings(compilation)
        row = ->(name, seconds) { format("  %-28s%10.1f ms", name, seconds * 1000) }
        [
          "Phases:", *stopwatch.seconds.map { |name, seconds| row.call(name, seconds) },
          "Within the compiler (inference took #{compilation.inference["iterations"]} iterations):", *compilation.timings["phases"].map { |name, seconds| row.call(name, seconds) },
          "Passes, summed over threads:", *compilation.timings["passes"].map { |name, seconds| row.call(name, seconds) }
        ]
      end
    end
  end
end
