# frozen_string_literal: true

require_relative "indexes"
require_relative "rehearsal"

module Roundhouse
  module Audit
    # The provable mistakes in a build: the compiler's, and those that the schema shows in its static queries.
    module Mistakes
      #: (Build) -> Array[Hash[String, untyped]]
      def self.in(build)
        rehearsal = Rehearsal.new
        found = build.units.flat_map do |unit|
          whole = unit.notes("queries").select { |query| query["is_whole"] }
          notes = unit.notes("findings") + whole.filter_map { |query| missing_column(query, rehearsal, unit) || missing_index(query, build.schema) }
          notes.map { |note| unit.locate(note).slice("code", "file", "line", "column", "subject", "message", "call", "excerpt") }
        end
        found.uniq.sort_by { |mistake| mistake.values_at("file", "line", "column") }
      end

      #: (Hash[String, untyped], Rehearsal, Compilation::Unit) -> Hash[String, untyped]?
      def self.missing_column(query, rehearsal, unit)
        column = rehearsal.run(query)&.missing_column or return
        name = column.split(".").last
        return if unit.notes("findings").any? { |finding| finding["subject"] == name && finding["line"] >= query["line"] }

        query.merge("code" => "missing-column", "subject" => name, "message" => "the query names `#{column}`, and there is no such column")
      end

      #: (Hash[String, untyped], Reflection::Schema) -> Hash[String, untyped]?
      def self.missing_index(query, schema)
        columns = Indexes.lacking(query, schema) or return
        message = "no index of #{query["model"]}'s table starts with #{columns.map { |name| "`#{name}`" }.join(" or ")}"
        query.merge("code" => "missing-index", "subject" => columns.join(","), "message" => message)
      end

      private_class_method :missing_column, :missing_index
    end
  end
end
