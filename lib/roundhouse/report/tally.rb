# frozen_string_literal: true

module Roundhouse
  module Report
    #: (String, Integer) -> String
    def self.shortened(text, size) = (text.size > size) ? "#{text[0, size - 3]}..." : text

    # What a build did, counted and listed. Every report reads it.
    class Tally
      # @rbs @build: Build
      # @rbs @sites: Array[Hash[String, untyped]]?

      TIERS = %w[folded specialised kept].freeze

      # The percentage that is lowered, rounded down.
      #: (Hash[String, Integer]) -> Float
      def self.share(counts) = counts.values.sum.zero? ? 100.0 : ((counts.values.sum - counts.fetch("kept")) * 1000 / counts.values.sum) / 10.0

      #: (Build) -> void
      def initialize(build)
        @build = build
      end

      # For each pass, the number of sites in each tier.
      #: () -> Hash[String, Hash[String, Integer]]
      def passes
        by_pass = sites.group_by { |site| site["pass"] }
        names = (Runtime.names.map(&:name) & by_pass.keys) | by_pass.keys
        names.to_h { |name| [name, TIERS.to_h { |tier| [tier, by_pass.fetch(name).count { |site| site["tier"] == tier }] }] }
      end

      #: () -> Hash[String, Integer]
      def totals = TIERS.to_h { |tier| [tier, sites.count { |site| site["tier"] == tier }] }

      #: () -> Float
      def share = Tally.share(totals)

      # A file that is past the compiler's limits counts as one that is kept.
      #: () -> Array[Hash[String, untyped]]
      def sites
        @sites ||= @build.units.flat_map do |unit|
          whole = {"pass" => "other", "tier" => "kept", "reason" => unit.beyond, "line" => 1, "column" => 0, "call" => ""} if unit.beyond
          [*unit.sites, whole].compact.map { |site| unit.locate(site) }
        end
      end

      # Files that do not parse.
      #: () -> Array[Hash[String, untyped]]
      def errors
        @build.units.filter_map do |unit|
          line, message = unit.error
          {"file" => unit.name, "line" => line, "message" => message} if line
        end
      end

      # Fast paths that will not link.
      #: () -> Hash[Symbol, Hash[Symbol, String]]
      def unlinkable = @build.obstacles.transform_values(&:to_h)

      #: () -> Array[String]
      def table
        rows = [["pass", *TIERS], *passes.map { |name, counts| [name, *counts.values] }]
        rows << ["all", *totals.values]
        rows.map { |name, *counts| "  #{name.to_s.ljust(20)}#{counts.map { |count| count.to_s.rjust(13) }.join}" }
      end

      #: () -> Array[String]
      def warnings
        errors.map { |error| "#{error["file"]}:#{error["line"]}: does not parse, and is kept: #{error["message"]}" } +
          unlinkable.map { |name, obstacle| "#{name} is left to #{FrontEnd.current.name}: #{obstacle[:message]}" } + @build.warnings
      end
    end
  end
end
