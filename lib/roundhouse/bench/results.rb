# frozen_string_literal: true

require_relative "estimate"

module Roundhouse
  module Bench
    # The figures of one benchmark. Each round holds one Timer turn for :stock and one for :lowered.
    # They are means, not medians: a median would leave out the rounds that paid for garbage collection.
    class Results
      LANES = %i[stock lowered].freeze
      MEGABYTE = 1_048_576

      #: (Array[String], Array[untyped], Hash[Symbol, untyped]) -> void
      def initialize(paths, rounds, platform)
        @paths = paths
        @rounds = rounds
        @platform = platform
      end

      #: () -> Hash[Symbol, untyped]
      def to_h
        {
          **@platform,
          rounds: @rounds.size,
          pages: @paths.each_with_index.map { |path, index| page(path, index) },
          speedup: Estimate.over(@rounds) { |rounds| geometric_mean { |index| ratio(rounds, index, :seconds) } },
          objects_ratio: Estimate.over(@rounds) { |rounds| 1.0 / geometric_mean { |index| ratio(rounds, index, :objects) } },
          memory_mb: by_lane { |rounds, lane| rounds.sum { |round| round.dig(lane, :memory) }.fdiv(rounds.size * MEGABYTE) }
        }
      end

      #: () -> String
      def to_json
        require "json"
        JSON.pretty_generate(to_h)
      end

      private

      #: (String, Integer) -> Hash[Symbol, untyped]
      def page(path, index)
        {
          path:,
          status: @rounds.dig(0, :stock, :pages, index, :status),
          cpu_ms: by_lane { |rounds, lane| mean(rounds, lane, index, :seconds) * 1000 },
          objects: by_lane { |rounds, lane| mean(rounds, lane, index, :objects) },
          speedup: Estimate.over(@rounds) { |rounds| ratio(rounds, index, :seconds) }
        }
      end

      #: () { (Array[untyped], Symbol) -> Float } -> Hash[Symbol, untyped]
      def by_lane
        LANES.to_h { |lane| [lane, Estimate.over(@rounds) { |rounds| yield rounds, lane }] }
      end

      #: (Array[untyped], Symbol, Integer, Symbol) -> Float
      def mean(rounds, lane, index, cost)
        rounds.sum { |round| round.dig(lane, :pages, index, cost) }.fdiv(rounds.size)
      end

      #: (Array[untyped], Integer, Symbol) -> Float
      def ratio(rounds, index, cost) = mean(rounds, :stock, index, cost) / mean(rounds, :lowered, index, cost)

      #: () { (Integer) -> Float } -> Float
      def geometric_mean
        Math.exp(@paths.each_index.sum { |index| Math.log(yield(index)) } / @paths.size)
      end
    end
  end
end
