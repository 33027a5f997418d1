# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Queries
      # Gathers a prepared statement's SQL and binds, as Arel's three collectors do together.
      class Collector
        attr_reader :sql #: String
        attr_reader :binds #: Array[untyped]
        attr_accessor :preparable #: bool
        attr_accessor :retryable #: bool

        #: () -> void
        def initialize
          @sql = +""
          @binds = []
          @preparable = @retryable = true
        end

        #: (String) -> self
        def <<(text)
          @sql << text
          self
        end

        #: (untyped) { (Integer) -> String } -> self
        def add_bind(bind)
          @binds << bind
          self << yield(@binds.size)
        end

        #: (Array[untyped], ?Proc?) { (Integer) -> String } -> self
        def add_binds(values, wrap = nil)
          index = 0
          while index < values.size
            @sql << ", " if index > 0
            @binds << (wrap ? wrap.call(values[index]) : values[index])
            @sql << yield(@binds.size)
            index += 1
          end
          self
        end
      end
    end
  end
end
