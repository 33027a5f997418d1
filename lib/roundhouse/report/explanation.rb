# frozen_string_literal: true

require_relative "../audit/rehearsal"
require_relative "tally"

module Roundhouse
  module Report
    # What `roundhouse explain` prints: each line that holds a site or a type, what became of it, its SQL, and what that assumes.
    class Explanation
      # @rbs @build: Build
      # @rbs @unit: Compilation::Unit
      # @rbs @line: Integer?
      # @rbs @assumptions: bool
      # @rbs @sites: Array[Hash[String, untyped]]
      # @rbs @rehearsal: Audit::Rehearsal?

      #: (Build, Compilation::Unit, Integer?, assumptions: bool) -> void
      def initialize(build, unit, line, assumptions:)
        @build = build
        @unit = unit
        @line = line
        @assumptions = assumptions
        @sites = unit.sites.select { |site| line.nil? || site["line"] == line }
      end

      #: () -> String
      def text
        line, message = @unit.error
        return "#{@unit.name}:#{line}: does not parse, and is kept: #{message}" if line
        return "#{@unit.name} is not UTF-8, so it runs as written." unless @unit.source.compilable?
        return "#{@unit.name} runs as written: #{@unit.beyond&.fetch("message")}." if @unit.beyond

        numbers = (@sites + @unit.notes("types") + @unit.notes("queries")).map { |note| note["line"] }.uniq.sort.select { |number| [nil, number].include?(@line) }
        return "#{[@unit.name, @line].compact.join(":")} has no call that roundhouse lowers." if numbers.empty?

        [@unit.name, *numbers.map { |number| explain_line(number) }, *site_methods, assumptions].join("\n\n").rstrip
      end

      private

      #: (Integer) -> String
      def explain_line(number)
        sites, types, queries = [@sites, @unit.notes("types"), @unit.notes("queries")].map { |notes| notes.to_a.select { |note| note["line"] == number } }
        lowered = @unit.lowered&.lines&.[](number - @unit.source.first_line) if sites&.any? { |site| site["method"] }
        remarks = [
          *sites&.map { |site| verdict(site) },
          *types&.reject { |type| type["call"].match?(/\A@(output_buffer|virtual_path)/) }&.map { |type| "type: #{Report.shortened(type["call"], 60)} is #{type["name"].gsub(/(?<!\w)::/, "")}" },
          *queries&.filter_map { |query| (@rehearsal ||= Audit::Rehearsal.new).run(query)&.then { |result| "SQL: #{result.sql}" } }
        ]
        ["#{number.to_s.rjust(4)} | #{@unit.source.lines[number - 1]&.strip}", *("     > #{lowered.strip}" if lowered), *remarks.uniq.map { |remark| "       #{remark}" }].join("\n")
      end

      #: (Hash[String, untyped]) -> String
      def verdict(site)
        what = (site["pass"] == "appends") ? "output" : Report.shortened(site["call"], 60)
        reason = site["reason"]
        why = "#{", not folded" unless site["tier"] == "kept"}: #{reason["message"]} [#{reason["code"]}]" if reason
        "#{site["pass"]}: #{what} is #{site["tier"]}#{why}"
      end

      #: () -> Array[String]
      def site_methods
        definitions = @build.compilation.sites.split("\n\n")
        @sites.filter_map { |site| site["method"] }.uniq.map do |name|
          definitions.find { |definition| definition.include?("def self.#{name}(") }.to_s[/.*?^    end$/m].to_s.gsub(/^    /, "")
        end
      end

      #: () -> String
      def assumptions
        passes = @sites.reject { |site| site["tier"] == "kept" }.map { |site| site["pass"].to_sym }
        lines = Runtime::PATHS.select { |path| passes.include?(path.name) }.flat_map do |path|
          all = path.assumptions.descriptions
          ["#{path.name} makes #{all.size} assumptions of #{FrontEnd.current.name}#{@assumptions ? ":" : " (--assumptions lists them)"}", *(all.map { |one| "  #{one}" } if @assumptions)]
        end
        lines.join("\n")
      end
    end
  end
end
