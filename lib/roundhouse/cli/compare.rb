# frozen_string_literal: true

require_relative "../compare/comparison"

module Roundhouse
  module CLI
    # `roundhouse compare`
    class Compare < Command
      #: (Array[String]) -> Integer
      def run(argv)
        options = read_options(argv)
        report = Roundhouse::Compare::Lanes.open(App.find) { |lanes| Roundhouse::Compare::Comparison.new(lanes, options).run }
        out.puts report
        report.same? ? FINE : FINDINGS
      end

      private

      #: (Array[String]) -> Roundhouse::Compare::Options
      def read_options(argv)
        options = Roundhouse::Compare::Options.new
        options.paths = parse(argv, "compare [options] [PATH...]") do |parser|
          options.define_on(parser)
          parser.on("--limit N", /\A\d+\z/, "Follow links to at most N more pages (default: #{options.limit})") { |count| options.limit = count.to_i }
          parser.on("--no-crawl", "Follow no links") { options.limit = 0 }
          parser.on("--forms", "Also submit the forms on those pages, emptied and filled in") { options.forms = true }
          parser.on("--events", "Compare notification events and their payloads too") { options.events = true }
        end
        options
      end
    end
  end
end
