# frozen_string_literal: true

require_relative "estimate"

module Roundhouse
  module Bench
    # The figures of one benchmark. Each round holds one Timer turn for :stock and one for :lowered.
    # They are means, not medians: a median would leave out the rounds that paid for garbage collection.
    class Results
      # @rbs @paths: Array[String]
      # @rbs @rounds: Array[untyped]
      # @rbs @platform: Hash[Symbol, untyped]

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
          speedup: Estimate.over(@rounds) { |rounds| geometric_mean { |index| speedup(rounds, index) } },
          speedup_outside_gc: Estimate.over(@rounds) { |rounds| geometric_mean { |index| speedup_outside_gc(rounds, index) } },
          gc_share: by_lane { |rounds, lane| gc_share(rounds, lane) },
          objects_ratio: Estimate.over(@rounds) { |rounds| geometric_mean { |index| objects_ratio(rounds, index) } },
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
          cpu_ms: by_lane { |rounds, lane| seconds(rounds, lane, index) * 1000 },
          objects: by_lane { |rounds, lane| objects(rounds, lane, index) },
          speedup: Estimate.over(@rounds) { |rounds| speedup(rounds, index) }
        }
      end

      #: () { (Array[untyped], Symbol) -> Float } -> Hash[Symbol, untyped]
      def by_lane
        LANES.to_h { |lane| [lane, Estimate.over(@rounds) { |rounds| yield rounds, lane }] }
      end

      # Collections come at regular intervals, and so can keep landing on the same page's turn.
      # Each page is charged a share of all collections instead, in proportion to the objects that it allocates.
      #: (Array[untyped], Symbol, Integer) -> Float
      def seconds(rounds, lane, index)
        all = all_batches(rounds, lane)
        own = batches(rounds, lane, index)
        collecting = total(all, :gc_seconds) * total(own, :objects) / total(all, :objects)
        seconds_outside_gc(rounds, lane, index) + collecting / total(own, :requests)
      end

      #: (Array[untyped], Symbol, Integer) -> Float
      def seconds_outside_gc(rounds, lane, index)
        own = batches(rounds, lane, index)
        (total(own, :seconds) - total(own, :gc_seconds)) / total(own, :requests)
      end

      #: (Array[untyped], Symbol) -> Float
      def gc_share(rounds, lane)
        all = all_batches(rounds, lane)
        total(all, :gc_seconds) / total(all, :seconds)
      end

      #: (Array[untyped], Symbol, Integer) -> Float
      def objects(rounds, lane, index)
        own = batches(rounds, lane, index)
        total(own, :objects) / total(own, :requests)
      end

      #: (Array[untyped], Integer) -> Float
      def speedup(rounds, index) = seconds(rounds, :stock, index) / seconds(rounds, :lowered, index)

      # Two boots of one app can differ widely in how often Ruby runs a full collection. This figure does not.
      #: (Array[untyped], Integer) -> Float
      def speedup_outside_gc(rounds, index) = seconds_outside_gc(rounds, :stock, index) / seconds_outside_gc(rounds, :lowered, index)

      #: (Array[untyped], Integer) -> Float
      def objects_ratio(rounds, index) = objects(rounds, :lowered, index) / objects(rounds, :stock, index)

      #: (Array[untyped], Symbol, Integer) -> Array[untyped]
      def batches(rounds, lane, index) = rounds.map { |round| round.dig(lane, :pages, index) }

      #: (Array[untyped], Symbol) -> Array[untyped]
      def all_batches(rounds, lane) = rounds.flat_map { |round| round.dig(lane, :pages) }

      #: (Array[untyped], Symbol) -> Float
      def total(batches, meter) = batches.sum { |batch| batch.fetch(meter) }.to_f

      #: () { (Integer) -> Float } -> Float
      def geometric_mean
        Math.exp(@paths.each_index.sum { |index| Math.log(yield(index)) } / @paths.size)
      end
    end
  end
end
