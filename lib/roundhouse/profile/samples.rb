# frozen_string_literal: true

require_relative "layers"

module Roundhouse
  module Profile
    # A StackProf profile, added up by layer, and by the line of the app or a gem that called into the framework.
    class Samples
      # @rbs @profile: untyped
      # @rbs @roots: Roots
      # @rbs @layers: Hash[Integer, String?]

      OUTSIDE = /\A(?:#{Layers::APP}|Gem: )/
      OTHER = "Ruby and the harness"

      #: (untyped, Roots) -> void
      def initialize(profile, roots)
        @profile = profile
        @roots = roots
        layers = Layers.new(roots)
        @layers = profile.fetch(:frames).transform_values { |frame| layers.of(frame.fetch(:name).scrub, frame[:file]&.scrub) }
      end

      #: () -> Hash[Symbol, untyped]
      def to_h
        layers = Hash.new(0) #: Hash[String, Integer]
        lines = Hash.new(0) #: Hash[[String?, Integer], Integer]
        each_stack do |frames, numbers, count|
          layer = frames.reverse_each.lazy.filter_map { |frame| @layers[frame] }.first || OTHER
          layers[layer] += count
          caller = frames.rindex { |frame| @layers[frame]&.match?(OUTSIDE) } unless layer.match?(OUTSIDE)
          lines[[@roots.name_of(@profile.dig(:frames, frames.fetch(caller), :file)), numbers.fetch(caller)]] += count if caller
        end
        {total: layers.values.sum, layers: layers.to_a, lines: lines.to_a}
      end

      private

      # StackProf writes each as its depth, its frames from the outside in, and how often it was seen.
      #: () { (Array[Integer], Array[Integer], Integer) -> void } -> void
      def each_stack
        frames, numbers = @profile.fetch(:raw, []), @profile.fetch(:raw_lines, [])
        at = 0
        while (depth = frames[at])
          yield frames[at + 1, depth], numbers[at + 1, depth], frames[at + depth + 1]
          at += depth + 2
        end
      end
    end
  end
end
