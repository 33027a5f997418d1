# frozen_string_literal: true

require_relative "../requests/env"
require_relative "run"

module Roundhouse
  module Runtime
    module Middleware
      # One of Rails' or Rack's middleware, as Ruby that can be fused with its neighbours'. Each is a fast path of its own, so a patch
      # to one only ends a run there.
      class Stage
        # @rbs @middleware: String
        # @rbs @guard: Linker::Guard
        # @rbs @source: ^(RunSource::Place) -> String

        module Entry
          #: (untyped) -> untyped
          def call(env)
            run = @roundhouse_run
            run = @roundhouse_run = Run.from(self) unless run&.current? || frozen?
            (run&.fused? && !frozen?) ? run.call(env) : _roundhouse_stock_call(env)
          end
        end

        @all = []
        BodyProxies::PATH.on_change { Run.retire_all }

        #: (untyped) -> Stage?
        def self.of(middleware) = @all.find { |stage| stage.covers?(middleware) }

        #: () -> Array[Stage]
        def self.all = @all

        attr_reader :path #: Linker::FastPath

        # `steps` are the middleware's other methods that the Ruby takes the place of. The block writes that Ruby: given `env`,
        # it must leave what `call` would return in `response`.
        #: (Symbol, String, ?steps: Array[Symbol], ?chains: Hash[Symbol, Array[String]]) { (RunSource::Place) -> String } -> void
        def initialize(name, middleware, steps: [], chains: {}, &source)
          @middleware = middleware
          @source = source
          @path = Linker::FastPath.new(name)
          @path.replaces middleware, with: Entry
          @path.on_change { Run.retire_all }
          @guard = @path.guard({middleware => [:call, *steps]}, chains:)
          Stage.all << self
        end

        # For Ruby that reads the env where the middleware would have made a request and asked that.
        #: (*Symbol) -> self
        def without_request(*readers)
          path.assumptions.include(Requests::Env::DIRECT)
          path.assumptions.skips "ActionDispatch::Request", *readers
          self
        end

        #: (untyped) -> bool
        def covers?(middleware) = path.linked? && Linker::Definition.resolve(@middleware) === middleware && @guard.covers?(middleware)

        #: (RunSource::Place) -> String
        def source(place) = @source.call(place)
      end
    end
  end
end
