# frozen_string_literal: true

require "json"
require_relative "tally"

module Roundhouse
  module Report
    # What `roundhouse check` prints, in each of its formats.
    class Audit
      # @rbs @tally: Tally
      # @rbs @state: Symbol
      # @rbs @advice: String
      # @rbs @all: bool

      FORMATS = %w[text json github].freeze
      EXAMPLES = 3

      #: (Build, all: bool) -> void
      def initialize(build, all:)
        @tally = Tally.new(build)
        @state, @advice = build.published_state
        @all = all
      end

      # A kept site is no fault. A file that does not parse, or a tree that is not the app's, is.
      #: () -> bool
      def findings? = @state == :stale || @tally.errors.any?

      #: () -> String
      def text
        sections = [@tally.table, reasons("Kept on stock Rails", "kept"), reasons("Specialised, but not folded", "specialised"), @tally.warnings, [@advice]]
        sections.reject(&:empty?).map { |lines| lines.join("\n") }.join("\n\n")
      end

      #: () -> String
      def json
        JSON.pretty_generate({
          tree: {state: @state, message: @advice}, passes: @tally.passes, unlinkable: @tally.unlinkable, errors: @tally.errors,
          sites: @all ? @tally.sites : @tally.sites.select { |site| site["reason"] }
        })
      end

      # GitHub Actions' workflow commands. Files of gems are not in the repository, so only errors name them.
      #: () -> String
      def github
        kept = @tally.sites.select { |site| site["tier"] == "kept" && !site["file"].match?(%r{\A[^/]+:}) }
        [
          *@tally.errors.map { |error| annotation("error", error["message"], error) },
          *@tally.unlinkable.map { |name, obstacle| annotation("warning", "#{name} is left to Rails: #{obstacle[:message]}") },
          *kept.map { |site| annotation("notice", site["reason"]["message"], site) },
          annotation((@state == :stale) ? "error" : "notice", @advice)
        ].join("\n")
      end

      private

      #: (String, String) -> Array[String]
      def reasons(heading, tier)
        groups = @tally.sites.select { |site| site["tier"] == tier && site["reason"] }.group_by { |site| site["reason"]["code"] }
        lines = groups.sort_by { |code, sites| [-sites.size, code] }.flat_map do |code, sites|
          shown = @all ? sites : sites.first(EXAMPLES)
          [
            "  #{code}: #{sites.size}",
            *shown.map { |site| "    #{site["file"]}:#{site["line"]}: #{site["reason"]["message"]}" },
            ("    and #{sites.size - shown.size} more (--all lists them)" if shown.size < sites.size)
          ].compact
        end
        lines.empty? ? [] : ["#{heading}:", *lines]
      end

      #: (String, String, ?Hash[String, untyped]?) -> String
      def annotation(level, message, place = nil)
        where = " file=#{escape(place["file"], /[%\r\n:,]/)},line=#{place["line"]}" if place
        "::#{level}#{where}::#{escape(message, /[%\r\n]/)}"
      end

      #: (String, Regexp) -> String
      def escape(text, special) = text.gsub(special) { |character| format("%%%02X", character.ord) }
    end
  end
end
