# frozen_string_literal: true

require_relative "../bench/race"
require_relative "../compare/comparison"

module Roundhouse
  module CLI
    # `roundhouse bench`
    class Bench < Command
      #: (Array[String]) -> Integer
      def run(argv)
        options = Roundhouse::Compare::Options.new
        options.limit = 0
        options.log_level = :info
        schedule = Roundhouse::Bench::Schedule.new
        json = false
        options.paths = parse(argv, "bench [options] [PATH...]") do |parser|
          options.define_on(parser)
          schedule.define_on(parser)
          parser.on("--format FORMAT", %w[text json], "text (default) or json") { |format| json = format == "json" }
        end

        Roundhouse::Compare::Lanes.open(App.find) do |lanes|
          next FINDINGS unless lanes_agree?(lanes, options)

          results = Roundhouse::Bench::Race.new(lanes, options, schedule).run { |stage| progress(stage) }
          out.puts json ? results.to_json : Roundhouse::Bench::Table.new(results)
          FINE
        end
      end

      private

      #: (Roundhouse::Compare::Lanes, Roundhouse::Compare::Options) -> bool
      def lanes_agree?(lanes, options)
        progress "Comparing"
        report = Roundhouse::Compare::Comparison.new(lanes, options).run
        err.puts report, "", "roundhouse: the lanes do not agree, so they were not timed." unless report.same?
        report.same?
      end

      #: (String) -> void
      def progress(stage)
        err.puts "#{stage}..." if err.tty?
      end
    end
  end
end
