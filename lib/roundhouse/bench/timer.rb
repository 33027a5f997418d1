# frozen_string_literal: true

require_relative "../compare/sandbox"
require_relative "../heap_reserve"
require_relative "subjects"

module Roundhouse
  module Bench
    # The part of `bench` that runs in a lane's process. The clock and the random source are real, and nothing is recorded.
    class Timer
      # @rbs @sandbox: Compare::Sandbox
      # @rbs @options: Compare::Options
      # @rbs @subjects: Array[untyped]
      # @rbs @browser: Compare::Browser?

      #: (String, String, Compare::Options) -> void
      def initialize(root, scratch, options)
        @sandbox = Compare::Sandbox.for(root, scratch, options)
        @options = options
        @subjects = []
        @browser = nil
      end

      #: () -> nil
      def boot
        @sandbox.boot
        # For the stock lane, or its luck with the collector would count as roundhouse's gain.
        HeapReserve.keep
        discard_logs
        @subjects = Subjects.of(@options)
        nil
      end

      # The pages, and then the writes.
      #: () -> Array[String]
      def names = @subjects.map(&:name)

      #: () -> String
      def confirm_linked = Compare::Linked.confirm

      #: () -> Hash[Symbol, untyped]
      def platform
        front_end = FrontEnd.current
        yjit = defined?(::RubyVM::YJIT) && ::RubyVM::YJIT.enabled?
        {ruby: RUBY_VERSION, yjit: yjit ? true : false, environment: front_end.environment}.merge(front_end.name.downcase.to_sym => front_end.version)
      end

      # Requests each page as often as `counts` says. Returns what each page's requests cost, and the memory in use.
      #: (Array[Integer]) -> Hash[Symbol, untyped]
      def turn(counts)
        pages = @sandbox.transactions.rolled_back do
          # A rollback may take the session with it.
          @browser = nil if @sandbox.transactions.any?
          browser = (@browser ||= @sandbox.signed_in_browser)
          @subjects.each_with_index.map { |subject, index| measure(browser, subject, counts.fetch(index)) }
        end
        {pages:, memory: resident_bytes}
      end

      private

      #: (Compare::Browser, untyped, Integer) -> Hash[Symbol, untyped]
      def measure(browser, subject, count)
        status, once = subject.prepare(browser)
        before = meters
        repeat(once, count)
        {status:, requests: count, **meters.merge(before) { |_, finish, start| finish - start }}
      end

      #: (^() -> void, Integer) -> void
      def repeat(once, count) = count.times { once.call }

      #: () -> Hash[Symbol, untyped]
      def meters
        {
          seconds: Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID),
          gc_seconds: GC.total_time / 1e9,
          objects: GC.stat(:total_allocated_objects)
        }
      end

      #: () -> Integer
      def resident_bytes
        status = "/proc/self/status"
        kilobytes = File.readable?(status) ? File.read(status)[/^VmRSS:\s*(\d+)/, 1] : IO.popen(["ps", "-o", "rss=", "-p", Process.pid.to_s], &:read)
        kilobytes.to_i * 1024
      end

      # Lines are still formatted and written, as that is part of a request's cost, but not into the app's log.
      #: () -> void
      def discard_logs
        ObjectSpace.each_object(::Logger::LogDevice) do |device|
          io = device.dev
          next unless io.is_a?(IO) && !io.closed?

          File.open(File::NULL, "w") do |null|
            null.sync = io.sync
            io.reopen(null)
          end
        end
      end
    end
  end
end
