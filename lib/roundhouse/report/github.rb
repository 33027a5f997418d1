# frozen_string_literal: true

module Roundhouse
  module Report
    # An audit as GitHub Actions' workflow commands. Files of gems are not in the repository, so only errors name them.
    class Github
      # @rbs @audit: Audit::Result

      #: (Audit::Result, all: bool) -> void
      def initialize(audit, all:)
        @audit = audit
      end

      #: () -> String
      def to_s
        tally = @audit.tally
        kept = tally.sites.select { |site| site["tier"] == "kept" && site["reason"]["code"] != "no-pass" && @audit.own?(site) }
        [
          *tally.errors.map { |error| annotation("error", error["message"], error) },
          *@audit.mistakes.select { |mistake| @audit.own?(mistake) }.map { |mistake| annotation("error", "#{mistake["message"]} [#{mistake["code"]}]", mistake) },
          *@audit.shortfalls.map { |shortfall| annotation("error", shortfall) },
          *tally.unlinkable.map { |name, obstacle| annotation("warning", "#{name} is left to #{FrontEnd.current.name}: #{obstacle[:message]}") },
          *kept.map { |site| annotation("notice", site["reason"]["message"], site) },
          annotation((@audit.state == :stale) ? "error" : "notice", @audit.advice)
        ].join("\n")
      end

      private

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
