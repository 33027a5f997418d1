# frozen_string_literal: true

module Roundhouse
  module Compare
    # The outcome of `compare`, as text: a line for each page, the first difference, and a count.
    class Report
      # @rbs @verdicts: Array[Verdict]
      # @rbs @status: String
      # @rbs @pages: Array[Verdict]

      #: (Array[Verdict], String) -> void
      def initialize(verdicts, status)
        @verdicts = verdicts
        @status = status
        # A page is requested twice in a row; its line shows the worse of the two.
        @pages = verdicts.chunk { |verdict| page_of(verdict.stock) }.map { |_, repeats| worst(repeats) }
      end

      #: () -> bool
      def same? = @verdicts.all?(&:same?)

      #: () -> String
      def to_s
        firsts = [@pages.find(&:different?), @pages.find(&:unstable?)].compact
        [@pages.map { |page| line(page) }.join("\n"), *firsts.map(&:explanation), summary].join("\n\n")
      end

      private

      #: () -> String
      def summary
        counts = {"identical" => @pages.count(&:same?), "different" => @pages.count(&:different?), "unstable" => @pages.count(&:unstable?)}
        outcome = counts.filter_map { |word, count| "#{count} #{word}" if count.positive? }.join(", ")
        "Lowered lane: #{@status}\n#{@pages.size} #{@pages.one? ? "page" : "pages"} compared: #{outcome}."
      end

      # A form that is refused and then accepted has a line for each.
      #: (Observation) -> Array[untyped]
      def page_of(observation) = [observation.request, (observation.status unless observation.request.start_with?("GET "))]

      #: (Array[Verdict]) -> Verdict
      def worst(repeats) = repeats.find(&:different?) || repeats.find(&:unstable?) || repeats.fetch(0)

      #: (Verdict) -> String
      def line(page)
        text = "#{(page.stock.status || "---").to_s.ljust(3)}  #{page.stock.request}"
        return "same       #{text}" if page.same?

        "#{page.different? ? "DIFFERENT" : "UNSTABLE "}  #{text}  (#{page.aspects.join(", ")})"
      end
    end
  end
end
