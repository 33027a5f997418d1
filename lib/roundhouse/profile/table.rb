# frozen_string_literal: true

require_relative "../report/tally"

module Roundhouse
  module Profile
    # A profile as text.
    class Table
      # @rbs @names: Array[String]
      # @rbs @samples: Hash[Symbol, untyped]
      # @rbs @kept: Hash[[String, Integer], Array[Hash[String, untyped]]]

      ROWS = 15
      # Smaller shares are mostly noise.
      LEAST = 0.002

      # `sites` are the kept ones, as `check` gives them.
      #: (Array[String], Hash[Symbol, untyped], Array[Hash[String, untyped]]) -> void
      def initialize(names, samples, sites)
        @names = names
        @samples = samples
        @kept = sites.group_by { |site| [site["file"], site["line"]] }
      end

      #: () -> String
      def to_s
        lines = ranked(@samples.fetch(:lines))
        kept, others = lines.partition { |place, _| @kept.key?(place) }
        [
          section("Pages", pages),
          section("Where the time goes", ranked(@samples.fetch(:layers)).map { |layer, count| row(count, layer) }),
          section("Kept sites, by the framework's time under their line", kept.first(ROWS).map { |place, count| row(count, describe(place)) }),
          section("Other lines that call into the framework", others.first(ROWS).map { |place, count| row(count, place.join(":")) }),
          "#{@samples.fetch(:total)} samples of wall time, with about the same time given to each page."
        ].join("\n\n")
      end

      private

      #: () -> Array[String]
      def pages
        @names.zip(@samples.fetch(:pages)).map { |name, page| format("%7.3f ms  %s", page[:seconds] * 1000 / page[:requests], name) }
      end

      #: (Array[[untyped, Integer]]) -> Array[[untyped, Integer]]
      def ranked(counts) = counts.select { |_, count| count >= @samples.fetch(:total) * LEAST }.sort_by { |name, count| [-count, name.to_s] }

      #: (String, Array[String]) -> String
      def section(title, rows) = [title, *(rows.empty? ? ["None."] : rows).map { |text| "  #{text}" }].join("\n")

      #: (Integer, String) -> String
      def row(count, text) = format("%5.1f%%  %s", 100.0 * count / @samples.fetch(:total), text)

      #: ([String, Integer]) -> String
      def describe(place)
        site = @kept.fetch(place).fetch(0)
        "#{place.join(":")}  #{Report.shortened(site["call"], 40)} [#{site.dig("reason", "code")}]"
      end
    end
  end
end
