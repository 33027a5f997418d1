# frozen_string_literal: true

module Roundhouse
  module Report
    # What a build did, counted and listed. Every report reads it.
    class Tally
      # @rbs @build: Build
      # @rbs @sites: Array[Hash[String, untyped]]?

      TIERS = %w[folded specialised kept].freeze

      #: (Build) -> void
      def initialize(build)
        @build = build
      end

      # For each pass, the number of sites in each tier.
      #: () -> Hash[String, Hash[String, Integer]]
      def passes
        by_pass = sites.group_by { |site| site["pass"] }
        names = Runtime.names.map(&:name) & by_pass.keys
        names.to_h { |name| [name, TIERS.to_h { |tier| [tier, by_pass.fetch(name).count { |site| site["tier"] == tier }] }] }
      end

      #: () -> Array[Hash[String, untyped]]
      def sites
        @sites ||= @build.units.flat_map { |unit| unit.sites.map { |site| {"file" => unit.name}.merge(site) } }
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
        rows << ["all", *TIERS.map { |tier| passes.values.sum { |counts| counts.fetch(tier) } }]
        rows.map { |name, *counts| "  #{name.to_s.ljust(18)}#{counts.map { |count| count.to_s.rjust(13) }.join}" }
      end

      #: () -> Array[String]
      def warnings
        errors.map { |error| "#{error["file"]}:#{error["line"]}: does not parse, and is kept: #{error["message"]}" } +
          unlinkable.map { |name, obstacle| "#{name} is left to Rails: #{obstacle[:message]}" }
      end
    end
  end
end
