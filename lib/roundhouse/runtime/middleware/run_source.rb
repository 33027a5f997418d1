# frozen_string_literal: true

require_relative "../shared/held"
require_relative "body_proxies"

module Roundhouse
  module Runtime
    module Middleware
      # Writes the `call` of a run, with each middleware's Ruby inside that of the one before it.
      class RunSource
        # What a stage's Ruby can say about one middleware.
        class Place
          # @rbs @held: Held
          # @rbs @closers: Array[String]
          # @rbs @depth: Integer
          # @rbs @name: String?

          attr_reader :middleware #: untyped
          # Ruby that leaves the rest of the stack's answer in `response`. It may appear once.
          attr_reader :inner #: String

          #: (Held, Array[String], untyped, Integer, String) -> void
          def initialize(held, closers, middleware, depth, inner)
            @held = held
            @closers = closers
            @middleware = middleware
            @depth = depth
            @inner = inner
          end

          #: (Symbol) -> untyped
          def value(variable) = middleware.instance_variable_get(variable)

          # Ruby for the value of one of the middleware's instance variables.
          #: (Symbol) -> String
          def [](variable) = hold(value(variable))

          #: (untyped) -> String
          def hold(object) = @held.add(object)

          # Ruby for the middleware itself.
          #: () -> String
          def this = @name ||= hold(middleware)

          # A variable that the inner Ruby leaves alone.
          #: (Symbol) -> String
          def local(name) = "#{name}_#{@depth}"

          # Ruby that hands the request to the middleware's own `call`. The next middleware then starts a run of its own.
          #: () -> String
          def stock = "response = #{this}.__send__(:_roundhouse_stock_call, env)"

          # Ruby that hands it only the outcome.
          #: (?String) -> String
          def replay(outcome = "response") = "response = replay(#{this}, env) { #{outcome} }"

          # Ruby for a proxy of `body` that runs `code` once it is closed. The code may read the two variables named, and no others.
          #: (String, String, ?String?, ?String?) -> String
          def on_close(body, code, first = nil, second = nil)
            return "::Rack::BodyProxy.new(#{body}) { #{code} }" unless BodyProxies::PATH.linked?

            name = local(:close)
            @closers << "def #{name}(#{first || "_"}, #{second || "_"})\n#{code}\nend\n"
            "(proxy = ::#{BodyProxies::Proxy}.around(#{body}, proxy, self)._roundhouse_then(:#{name}, #{first || "nil"}, #{second || "nil"}))"
          end
        end

        attr_reader :ruby #: String
        attr_reader :held #: Held

        #: (Array[untyped]) -> void
        def initialize(members)
          @held = Held.new
          closers = [] #: Array[String]
          innermost = "response = #{held.add(members.last.instance_variable_get(:@app))}.call(env)"
          body = members.each_with_index.reverse_each.inject(innermost) do |inner, (middleware, depth)|
            place = Place.new(held, closers, middleware, depth, inner)
            # A patch may land meanwhile.
            "# #{middleware.class}\n#{Stage.of(middleware)&.source(place) || place.stock}"
          end
          @ruby = "# frozen_string_literal: true\n\ndef call(env)\n#{body}\nresponse\nend\n#{closers.join}"
        end
      end
    end
  end
end
