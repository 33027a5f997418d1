# frozen_string_literal: true

require_relative "run_source"

module Roundhouse
  module Runtime
    module Middleware
      # Adjacent stock middleware, served by one method. It is made at the first request, and again if any of them changes.
      class Run
        # @rbs @edition: Integer
        # @rbs @witness: Native::Witness
        # @rbs @fused: bool

        @edition = 0

        #: () -> Integer
        def self.edition = @edition

        #: () -> void
        def self.retire_all
          @edition += 1
        end

        # The run that starts at this middleware.
        #: (untyped) -> Run
        def self.from(first)
          edition = @edition
          members = Enumerator.produce(first) { |middleware| (_ = middleware).instance_variable_get(:@app) }.take_while { |middleware| Stage.of(middleware) }
          # Before the source, which has their settings built in.
          witness = Native::Witness.new((members | [first]).map { |middleware| [middleware, middleware.instance_variables - [:@roundhouse_run]] })
          return new(edition, witness, fused: false) if members.empty?

          source = RunSource.new(members)
          source.held.give_to(Class.new(self) { class_eval(source.ruby, __FILE__, __LINE__) }.new(edition, witness, fused: true))
        end

        #: (Integer, Native::Witness, fused: bool) -> void
        def initialize(edition, witness, fused:)
          @edition = edition
          @witness = witness
          @fused = fused
        end

        #: () -> bool
        def current? = @edition == Run.edition && @witness.holds?

        #: () -> bool
        def fused? = @fused

        # A middleware's `inspect` would otherwise print the rest of the stack once more for each run.
        #: () -> String
        def inspect = "#<#{Run.name}>"

        private

        # Has Rails' own `call` deal with what came back, for a middleware that does nothing on the way in.
        #: (untyped, untyped) { () -> untyped } -> untyped
        def replay(middleware, env)
          copy = middleware.dup
          copy.instance_variable_set(:@app, ->(_) { yield })
          copy.__send__(:_roundhouse_stock_call, env)
        end
      end
    end
  end
end
