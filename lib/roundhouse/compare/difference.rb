# frozen_string_literal: true

module Roundhouse
  module Compare
    # The first line at which one aspect of two observations differs.
    class Difference
      # @rbs @index: Integer
      # @rbs @context: Array[String]
      # @rbs @lines: Array[String?]
      # @rbs @one_line: bool

      SUBJECTS = {
        request: "the request differs", exceptions: "the exceptions differ", status: "the status differs",
        body: "the body differs", sql: "the SQL differs", cache: "the use of the cache differs", mail: "the mail differs",
        jobs: "the jobs differ", broadcasts: "the broadcasts differ", log: "the log differs", events: "the events differ",
        headers: "the headers differ"
      }.freeze #: Hash[Symbol, String]
      CONTEXT_LINES = 2
      WIDTH = 110
      LEAD_IN = 50

      attr_reader :aspect #: Symbol

      # Lines whose indexes are in `ignored` may differ.
      #: (Symbol, Array[String], Array[String], ?ignored: Set[Integer]) -> Difference?
      def self.find(aspect, left, right, ignored: Set.new)
        index = (0...[left.size, right.size].max).find { |at| left[at] != right[at] && !ignored.include?(at) }
        new(aspect, left, right, index) if index
      end

      #: (Symbol, Array[String], Array[String], Integer) -> void
      def initialize(aspect, left, right, index)
        @aspect = aspect
        @index = index
        @context = left.first(index).last(CONTEXT_LINES)
        @lines = [left[index], right[index]]
        @one_line = left.size <= 1 && right.size <= 1
      end

      #: () -> String
      def summary
        subject = SUBJECTS.fetch(aspect)
        @one_line ? subject : "#{subject} at line #{@index + 1}"
      end

      # The two lines, cut to the place where they part, under the lines that lead up to them.
      #: (String, String) -> String
      def excerpt(left_name, right_name)
        left, right = printable_lines
        column = (left && right) ? (0..left.size).find { |at| left[at] != right[at] } || 0 : 0
        start = (column < WIDTH - 20) ? 0 : column - LEAD_IN

        rows = @context.map { |line| ["", window(printable(line.chomp), 0)] } #: Array[[String, String]]
        rows << [left_name, window(left, start)] << [right_name, window(right, start)]
        rows << ["", "^".rjust(column - start + 1)] if left && right
        margin = [left_name.size, right_name.size].max
        rows.map { |name, text| "  #{name.rjust(margin)} | #{text}".rstrip }.join("\n")
      end

      private

      # A line's end is shown only when the other line lacks it.
      #: () -> Array[String?]
      def printable_lines
        both_end = @lines.compact.all? { |line| line.end_with?("\n") }
        @lines.map { |line| printable(both_end ? line.delete_suffix("\n") : line) if line }
      end

      #: (String) -> String
      def printable(line)
        text = line.dup.force_encoding(Encoding::UTF_8).scrub { |bytes| bytes.b.dump[1..-2].to_s }
        text.gsub(/[[:cntrl:]]/) { |character| character.dump[1..-2].to_s }
      end

      #: (String?, Integer) -> String
      def window(text, start)
        return "(nothing)" unless text

        shown = text[start, WIDTH].to_s
        shown = "…#{shown[1..]}" if start.positive?
        (text.size > start + WIDTH) ? "#{shown}…" : shown
      end
    end
  end
end
