# frozen_string_literal: true

require_relative "../bench/timer"
require_relative "samples"

module Roundhouse
  module Profile
    # The part of `profile` that runs in a lane's process. Only the repeated requests are sampled, each page for the same time.
    class Sampler < Bench::Timer
      # @rbs @sampling: bool

      MICROSECONDS = 500
      # The first with a line for each frame.
      STACKPROF = Gem::Requirement.new(">= 0.2.26")

      #: () -> nil
      def boot
        super
        require "stackprof"
        raise LoadError unless STACKPROF.satisfied_by?(Gem::Version.new(::StackProf::VERSION))
      rescue LoadError => error
        raise unless [nil, "stackprof"].include?(error.path)

        raise Error, %(profile needs StackProf. Add this to the Gemfile: gem "stackprof", "#{STACKPROF}", require: false)
      end

      # Writes a flame graph too, if it is given a path.
      #: (Array[Integer], String?) -> Hash[Symbol, untyped]
      def sample(counts, flame_graph)
        @sampling = true
        pages = turn(counts).fetch(:pages)
        profile = ::StackProf.results
        File.open(flame_graph, "w") { |file| ::StackProf::Report.new(profile).print_d3_flamegraph(file) } if flame_graph
        Samples.new(profile, Roots.new(FrontEnd.current.app)).to_h.merge(pages:)
      end

      private

      #: (^() -> void, Integer) -> void
      def repeat(once, count)
        return super unless @sampling

        ::StackProf.start(mode: :wall, interval: MICROSECONDS, raw: true)
        super
      ensure
        ::StackProf.stop if @sampling
      end
    end
  end
end
