# frozen_string_literal: true

require_relative "../report/tally"
require_relative "lists"
require_relative "mistakes"
require_relative "questions"

module Roundhouse
  module Audit
    # All that `roundhouse check` has to say of a build, as plain data. Each format in Report shows it.
    class Result
      # @rbs @build: Build
      # @rbs @minimum: Float?

      attr_reader :tally #: Report::Tally
      # `:current`, `:missing` or `:stale`.
      attr_reader :state #: Symbol
      attr_reader :advice #: String
      attr_reader :mistakes #: Array[Hash[String, untyped]]
      attr_reader :ignored #: Array[Hash[String, untyped]]
      attr_reader :questions #: Array[Hash[String, untyped]]

      # `minimum` is the least percentage of sites that must be lowered.
      #: (Build, ?minimum: Float?) -> void
      def initialize(build, minimum: nil)
        @build = build
        @minimum = minimum
        @tally = Report::Tally.new(build)
        @state, @advice = build.published_state
        accepted = Lists.ignored(Pathname(FrontEnd.current.root))
        @questions = Questions.answers(build)
        @ignored, @mistakes = Mistakes.in(build).partition(&accepted)
      end

      #: () -> Array[Compilation::Unit]
      def units = @build.units

      #: () -> Array[Hash[String, untyped]]
      def unstable_classes = @build.compilation.inference.fetch("unstable_classes").sort_by { |klass| [-klass["variables"].size, klass["name"]] }

      # Whether a team can edit the file.
      #: (Hash[String, untyped]) -> bool
      def own?(place) = !place["file"].match?(%r{\A[^/]+:})

      # Why the check fails, besides its mistakes, files that do not parse, and a stale tree.
      #: () -> Array[String]
      def shortfalls
        lost = Lists.baseline(Pathname(FrontEnd.current.root)).filter_map do |name|
          cause = @build.obstacles[name]&.message || ("this bundle has no such fast path" if Runtime::PATHS.none? { |path| path.name == name })
          "#{name} is in the baseline, and no longer links: #{cause}" if cause
        end
        minimum = @minimum
        lost + ((minimum && tally.share < minimum) ? ["#{tally.share}% of sites are lowered, which is under #{minimum}%"] : [])
      end

      # A kept site is no fault, and nor is a mistake in a gem.
      #: () -> bool
      def failed? = state == :stale || tally.errors.any? || mistakes.any? { |mistake| own?(mistake) } || shortfalls.any?
    end
  end
end
