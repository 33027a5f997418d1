# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Gems
      # OpenTelemetry puts a span around each model's `_query_by_sql`. Any other override may read the query's Arel, which a plan never builds.
      module Tracing
        PATCH = "OpenTelemetry::Instrumentation::ActiveRecord::Patches::Querying::ClassMethods"

        # Takes the connection's place, and runs the plan when Rails' method reaches it.
        class Runner
          # @rbs @statement: untyped
          # @rbs @connection: untyped

          #: (untyped, untyped) -> void
          def initialize(statement, connection)
            @statement, @connection = statement, connection
          end

          #: (untyped, String, *untyped, **untyped) -> untyped
          def select_all(_sql, name, *, **) = @statement.select_all(@connection, name)
        end

        PATH = Linker::FastPath.new(:traced_queries) #: Linker::FastPath
        MODEL = PATH.guard({}, chains: {_query_by_sql: [PATCH, "ActiveRecord::Querying"]}) #: Linker::Guard

        #: (untyped, untyped, untyped) -> untyped
        def self.query(model, connection, statement) = model._query_by_sql(Runner.new(statement, connection), nil, async: false)
      end
    end
  end
end
