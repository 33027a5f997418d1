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

      #: () -> bool
      def self.stock? = !Thread.current[:roundhouse_stock].nil?

      # The block is given each path that was found wrong.
      #: (Float) { (FastPath) -> void } -> void
      def initialize(rate, &on_difference)
        @rate = rate
        @on_difference = on_difference
        @random = Random.new # The app's own random sequence must not shift.
      end

      # Returns Rails' result where the two differ. If Rails raises, that is its result, and it goes to the caller.
      #: (FastPath, untyped, Proc) { () -> untyped } -> untyped
      def check(path, result, comparable, &stock)
        return result if @random.rand >= @rate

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

      #: () { () -> untyped } -> untyped
      def on_stock
        outer, Thread.current[:roundhouse_stock] = Thread.current[:roundhouse_stock], true
        yield
      ensure
        Thread.current[:roundhouse_stock] = outer
      end

      #: (untyped, untyped) -> bool
      def same_kind?(result, expected)
        return true unless result.is_a?(String)

        expected.instance_of?(result.class) && result.html_safe? == expected.html_safe? && result.encoding == expected.encoding
      end

      #: (FastPath) -> void
      def report(path)
        @on_difference.call(path)
        error = VerificationError.new("#{path.name} gave a different result from Rails. Rails' was used, and #{path.name} is now unlinked")
        error.set_backtrace(caller)
        ::Rails.logger&.error("roundhouse: #{error.message}")
        ::Rails.error.report(error, handled: true, severity: :error, source: "roundhouse")
      end
    end
  end
end
