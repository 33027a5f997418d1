# frozen_string_literal: true

require_relative "../audit/codes"
require_relative "tally"

module Roundhouse
  module Report
    # An audit for a terminal. By default it is a summary that fits a screen.
    class Text
      # @rbs @audit: Audit::Result
      # @rbs @all: bool

      MISTAKES_SHOWN = 5
      CODES_SHOWN = 4
      CLASSES_SHOWN = 3

      #: (Audit::Result, all: bool) -> void
      def initialize(audit, all:)
        @audit = audit
        @all = all
      end

      #: () -> String
      def to_s
        sections = [passes, kept, questions, shapes, mistakes, @audit.tally.warnings + @audit.shortfalls, [@audit.advice]]
        sections.reject(&:empty?).map { |lines| lines.join("\n") }.join("\n\n")
      end

      # Every place that has this code.
      #: (String) -> String
      def only(code)
        sites = @audit.tally.sites.select { |site| site.dig("reason", "code") == code }.map { |site| site.merge(site["reason"]) }
        asked = @audit.questions.select { |answer| answer["code"] == code }
        places = asked.flat_map { |answer| answer["places"].map { |place| place.merge("code" => code, "message" => answer["question"]) } }
        found = sites + places + @audit.mistakes.select { |mistake| mistake["code"] == code }
        found.empty? ? "Nothing has the code #{code}." : found.flat_map { |place| diagnostic(place) }.join("\n")
      end

      private

      #: () -> Array[String]
      def passes
        tally = @audit.tally
        cells = tally.passes.sort_by { |name, counts| [-counts.values.sum, name] }.map do |name, counts|
          "#{name.ljust(20)}#{"#{Tally.share(counts).floor}%".rjust(4)} of #{counts.values.sum.to_s.ljust(6)}"
        end
        ["#{tally.share}% of #{tally.sites.size} sites are lowered:", *cells.each_slice(3).map { |row| "  #{row.join(" ")}".rstrip }]
      end

      #: () -> Array[String]
      def kept
        {"kept" => "Kept on stock #{FrontEnd.current.name}", "specialised" => "Specialised, but not folded"}.flat_map do |tier, heading|
          groups = @audit.tally.sites.select { |site| site["tier"] == tier && site["reason"] }.group_by { |site| site["reason"]["code"] }
          ranked = groups.sort_by { |code, sites| [-sites.size, code] }
          next [] if ranked.empty?
          next ["#{heading}:", *ranked.flat_map(&:last).flat_map { |site| diagnostic(site.merge(site["reason"])) }] if @all

          lines = ranked.first(CODES_SHOWN).map { |code, sites| "  #{code}: #{sites.size}, such as #{where(sites.find { |site| @audit.own?(site) } || sites.first)}" }
          ["#{heading} (--code CODE lists them):", *lines, ("  and #{ranked.drop(CODES_SHOWN).map(&:first).join(", ")}" if ranked.size > CODES_SHOWN)].compact
        end
      end

      #: () -> Array[String]
      def questions
        @audit.questions.flat_map do |answer|
          places = answer["places"]
          next "#{answer["question"]}: none" if places.empty?

          ["#{answer["question"]}: #{places.size} [#{answer["code"]}], such as #{where(places.first)}", "  #{answer["cost"]}", *(places.map { |place| "  #{where(place)}" } if @all)]
        end
      end

      #: () -> Array[String]
      def shapes
        classes = @audit.unstable_classes
        return [] if classes.empty?
        return ["Classes with unstable shapes:", *classes.map { |klass| "  #{klass["name"]}: #{klass["variables"].join(", ")}" }] if @all

        ["Classes with unstable shapes: #{classes.size}, such as #{classes.first(CLASSES_SHOWN).map { |klass| klass["name"] }.join(", ")} (--all lists them)"]
      end

      #: () -> Array[String]
      def mistakes
        own, of_gems = @audit.mistakes.partition { |mistake| @audit.own?(mistake) }
        shown = @all ? own + of_gems : own.first(MISTAKES_SHOWN)
        heading = "Mistakes: #{own.size} in the app, #{of_gems.size} in gems, #{@audit.ignored.size} ignored"
        ["#{heading}#{" (--all lists them)" if shown.size < @audit.mistakes.size}", *shown.flat_map { |mistake| diagnostic(mistake) }]
      end

      #: (Hash[String, untyped]) -> Array[String]
      def diagnostic(place)
        help = Audit::Codes.help(place["code"])
        ["  #{where(place)}: #{place["message"]} [#{place["code"]}]", "    | #{printable(Report.shortened(place["excerpt"].strip, 140))}", ("    help: #{help}" if help)].compact
      end

      #: (untyped) -> String
      def where(place) = printable(place.values_at("file", "line", "column").join(":"))

      # A terminal would obey a control character in the app's source.
      #: (String) -> String
      def printable(text) = text.gsub(/[[:cntrl:]]/, " ")
    end
  end
end
