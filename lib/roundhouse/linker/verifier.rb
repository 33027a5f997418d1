# frozen_string_literal: true

require_relative "../error"

module Roundhouse
  # Reported through `Rails.error`, never raised. It holds no user data.
  class VerificationError < Error
  end

  class Linker
    # Under ROUNDHOUSE_VERIFY, works a share of results out again on stock Rails.
    class Verifier
      # @rbs @rate: Float
      # @rbs @on_difference: ^(FastPath) -> void
      # @rbs @random: Random
      # @rbs @countdown: Integer

      # Results are checked in runs of this length, so that between runs no path has to keep what a check would need.
      RUN = 256
      # One entry for each fiber that is working out Rails' answer.
      CHECKS = [] #: Array[true]

      #: () -> bool
      def self.stock? = !Thread.current[:roundhouse_stock].nil?

      # The block is given each path that was found wrong.
      #: (Float) { (FastPath) -> void } -> void
      def initialize(rate, &on_difference)
        @rate = rate
        @on_difference = on_difference
        @random = Random.new # The app's own random sequence must not shift.
        @countdown = next_run
      end

      #: () -> bool
      def in_run? = @countdown <= RUN

      # Counts a result, and says whether to check it. Threads may miscount, which only moves a run.
      #: () -> bool
      def due?
        return false if (@countdown -= 1) >= RUN

        @countdown = next_run if @countdown <= 0
        true
      end

      # Returns Rails' result where the two differ. If Rails raises, that is its result, and it goes to the caller.
      #: (FastPath, untyped, Proc) { () -> untyped } -> untyped
      def check(path, result, comparable, &stock)
        begin
          expected = on_stock(&stock)
        rescue
          report(path)
          raise
        end
        return result if comparable.call(result) == comparable.call(expected) && same_kind?(result, expected)

        report(path)
        expected
      end

      private

      # The gaps are random, so that runs do not keep landing on the same part of a page.
      #: () -> Integer
      def next_run = RUN + (@random.rand * 2 * RUN * (1.0 - @rate) / @rate).clamp(0.0, 1e18).to_i

      #: () { () -> untyped } -> untyped
      def on_stock
        outer, Thread.current[:roundhouse_stock] = Thread.current[:roundhouse_stock], true
        CHECKS << true
        Native::Verdicts.doubt(1)
        yield
      ensure
        CHECKS.pop
        Native::Verdicts.doubt(-1)
        Thread.current[:roundhouse_stock] = outer
      end

      #: (untyped, untyped) -> bool
      def same_kind?(result, expected)
        return true unless result.is_a?(String)

        expected.instance_of?(result.class) && (!result.respond_to?(:html_safe?) || result.html_safe? == expected.html_safe?) && result.encoding == expected.encoding
      end

      #: (FastPath) -> void
      def report(path)
        @on_difference.call(path)
        error = VerificationError.new("#{path.name} gave a different result from Rails. Rails' was used, and #{path.name} is now unlinked")
        error.set_backtrace(caller)
        FrontEnd.current.log(:error, "roundhouse: #{error.message}")
        FrontEnd.current.report(error)
      end
    end
  end
end
