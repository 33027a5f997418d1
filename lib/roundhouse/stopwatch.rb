# frozen_string_literal: true

module Roundhouse
  # Times the steps of a build, and tells whoever is watching of each as it starts.
  class Stopwatch
    # @rbs @watcher: (^(String) -> void)?

    attr_reader :seconds #: Hash[String, Float]

    #: () ?{ (String) -> void } -> void
    def initialize(&watcher)
      @watcher = watcher
      @seconds = {}
    end

    #: [T] (String) { () -> T } -> T
    def measure(step)
      @watcher&.call(step)
      started = Process.clock_gettime(Process::CLOCK_MONOTONIC)
      result = yield
      seconds[step] = seconds.fetch(step, 0.0) + Process.clock_gettime(Process::CLOCK_MONOTONIC) - started
      result
    end
  end
end
