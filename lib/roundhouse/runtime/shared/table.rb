# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Remembers what a pure function gave for each symbol or short string.
    #
    # A full table starts again, so that keys made from user input cannot shut the app's own out for good.
    class Table
      # @rbs @entries: Hash[String | Symbol, untyped]

      LIMIT = 8192
      LONGEST = 256

      #: () -> void
      def initialize
        @entries = {}
      end

      # The block's nil is not kept.
      #: (String | Symbol) { () -> untyped } -> untyped
      def fetch(key)
        @entries[key] || store(key, yield)
      end

      #: (String | Symbol) -> untyped
      def [](key) = @entries[key]

      #: (String | Symbol, untyped) -> untyped
      def store(key, value)
        return value if value.nil? || key.length > LONGEST

        clear if @entries.size >= LIMIT
        @entries[key] = value
      end

      #: () -> void
      def clear
        @entries = {}
      end
    end
  end
end
