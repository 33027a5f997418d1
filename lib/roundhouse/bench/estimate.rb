# frozen_string_literal: true

module Roundhouse
  module Bench
    # A figure, and the half-width of its 95% confidence interval.
    module Estimate
      # Student's t for 1 to 10 degrees of freedom.
      T_95 = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228].freeze

      # The block computes the figure from some of the rounds. Leaving out one round at a time (the jackknife)
      # gives a spread for any figure, a ratio or a geometric mean included, and keeps each round's two turns paired.
      #: (Array[untyped]) { (Array[untyped]) -> Float } -> Hash[Symbol, Float]
      def self.over(rounds)
        count = rounds.size
        partial = Array.new(count) { |left_out| yield rounds.reject.with_index { |_, index| index == left_out } }
        centre = partial.sum / count
        variance = partial.sum { |figure| (figure - centre)**2 } * (count - 1) / count
        {value: yield(rounds), spread: t_95(count - 1) * Math.sqrt(variance)}
      end

      # Past the table, the approximation is within 0.5%.
      #: (Integer) -> Float
      def self.t_95(degrees) = T_95[degrees - 1] || 1.96 + 2.6 / degrees

      private_class_method :t_95
    end
  end
end
