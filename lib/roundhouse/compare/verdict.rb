# frozen_string_literal: true

require_relative "difference"
require_relative "observation"

module Roundhouse
  module Compare
    # How one request fared: the same in both lanes, different, or not even the same in two stock runs.
    class Verdict
      # @rbs @differences: Array[Difference]
      # @rbs @instabilities: Array[Difference]

      attr_reader :stock #: Observation

      # Pairs the requests of each run. The block gives a second stock run, and is called only after a difference.
      #: (Array[Observation], Array[Observation], ?unserved: String?) { () -> Array[Observation] } -> Array[Verdict]
      def self.all(stock, lowered, unserved: nil)
        missing = Observation.new(["(not made)", unserved&.tr("\n", " ")].compact.join(" "), nil, {})
        verdicts = pair_up(stock, lowered, stock, missing)
        verdicts.all?(&:same?) ? verdicts : pair_up(stock, lowered, yield, missing)
      end

      #: (Array[Observation], Array[Observation], Array[Observation], Observation) -> Array[Verdict]
      def self.pair_up(stock, lowered, again, missing)
        Array.new([stock.size, lowered.size].max) { |at| new(stock[at] || missing, lowered[at] || missing, again[at] || missing) }
      end
      private_class_method :pair_up

      #: (Observation, Observation, Observation) -> void
      def initialize(stock, lowered, stock_again)
        @stock = stock
        aspects = Observation::ASPECTS.reject { |aspect| stock[aspect] == lowered[aspect] }
        @differences = aspects.filter_map { |aspect| steady_difference(aspect, lowered, stock_again) }
        @instabilities = aspects.filter_map { |aspect| Difference.find(aspect, stock[aspect], stock_again[aspect]) }
      end

      #: () -> bool
      def same? = @differences.empty? && @instabilities.empty?

      #: () -> bool
      def different? = @differences.any?

      #: () -> bool
      def unstable? = !same? && !different?

      #: () -> Array[Symbol]
      def aspects = (different? ? @differences : @instabilities).map(&:aspect)

      #: () -> String
      def explanation
        if (first = @differences.first)
          "#{stock.request}: #{first.summary}.\n#{first.excerpt("stock", "lowered")}"
        elsif (first = @instabilities.first)
          "#{stock.request} differs between two stock runs, so it cannot be compared: #{first.summary}.\n" \
            "#{first.excerpt("stock", "stock again")}"
        else
          "#{stock.request} is the same in both lanes."
        end
      end

      private

      # A line that stock Rails itself does not repeat is no evidence against lowering. The others still are.
      #: (Symbol, Observation, Observation) -> Difference?
      def steady_difference(aspect, lowered, stock_again)
        first, second = stock[aspect], stock_again[aspect]
        return unless first.size == second.size

        ignored = first.each_index.reject { |at| first[at] == second[at] }.to_set
        Difference.find(aspect, first, lowered[aspect], ignored:)
      end
    end
  end
end
