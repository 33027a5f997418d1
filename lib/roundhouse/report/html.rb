# frozen_string_literal: true

require_relative "tally"

module Roundhouse
  module Report
    # An audit as one page that needs nothing else. Action View escapes whatever the template is given.
    class Html
      # @rbs @audit: Audit::Result

      TEMPLATE = File.expand_path("page.html.erb", __dir__.to_s) #: String

      #: (Audit::Result, all: bool) -> void
      def initialize(audit, all:)
        @audit = audit
      end

      #: () -> String
      def to_s
        # Not through a view, to which the app may have added anything.
        ruby = ::ActionView::Template::Handlers::ERB::Erubi.new(File.read(TEMPLATE, encoding: "UTF-8"), trim: true, bufvar: "page", preamble: "", postamble: "").src
        page = ::ActionView::OutputBuffer.new
        instance_eval(ruby, TEMPLATE)
        page.to_s
      end

      private

      # Each file that has something to show, with its rows: a line's number, its text, its lowered Ruby, and what is said of it.
      #: () -> Array[[Compilation::Unit, Array[untyped]]]
      def files
        by_file = (@audit.tally.sites + @audit.mistakes).group_by { |note| note["file"] }
        @audit.units.filter_map do |unit|
          notes = by_file[unit.name]&.group_by { |note| note["line"] } or next
          lowered = unit.lowered.to_s.lines
          [unit, unit.source.lines.each.with_index(1).map do |text, number|
            here = notes.fetch(number, [])
            [number, text, (lowered[number - unit.source.first_line]&.strip if here.any? { |note| note["method"] }), here.map { |note| remark(note) }.uniq]
          end]
        end
      end

      # A style, and the text.
      #: (Hash[String, untyped]) -> [String, String]
      def remark(note)
        return ["mistake", "#{note["code"]}: #{note["message"]}"] if note["code"]

        [note["tier"], ["#{note["pass"]} #{note["tier"]}", *note["reason"]&.values_at("code", "message")].join(": ")]
      end
    end
  end
end
