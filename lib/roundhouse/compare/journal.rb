# frozen_string_literal: true

module Roundhouse
  module Compare
    # Collects what one request does, as lines of bytes under each aspect (:sql, :log and so on).
    class Journal
      # @rbs @lines: Hash[Symbol, Array[String]]?

      #: () -> void
      def initialize
        @lines = nil
      end

      #: () { () -> void } -> Hash[Symbol, Array[String]]
      def collect
        lines = {} #: Hash[Symbol, Array[String]]
        @lines = lines
        yield
        lines
      ensure
        @lines = nil
      end

      # The block runs only inside `collect`, so a timed request never pays for the text.
      #: (Symbol) { () -> String } -> void
      def record(aspect)
        lines = @lines or return

        text = yield
        (lines[aspect] ||= []).concat(text.b.split("\n", -1))
      end
    end
  end
end
