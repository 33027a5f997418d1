# frozen_string_literal: true

require_relative "layouts"
require_relative "recording"

module Roundhouse
  module Runtime
    module Queries
      # The plans of one adapter class, by shape.
      class Dialect
        # @rbs @plans: Hash[String, untyped]

        # When this many shapes are known they are all forgotten, so that a flood of odd ones cannot shut the usual ones out.
        LIMIT = 4096

        attr_reader :visitor_class #: Class

        #: (Class) -> void
        def initialize(visitor_class)
          @visitor_class = visitor_class
          @plans = {}
        end

        #: (String) -> untyped
        def [](shape) = @plans[shape]

        #: (String, untyped) -> void
        def []=(shape, plan)
          @plans = {} if @plans.size >= LIMIT
          @plans[shape.freeze] = plan
        end

        # False if the tree can have no plan.
        #: (untyped, untyped, Array[untyped]) -> (Plan | false)
        def plan_for(connection, tree, leaves) = Recording.plan(Dialects.recorder_for(visitor_class).new(connection), tree, leaves) || false

        #: () -> Integer
        def size = @plans.size
      end

      # Finds the dialect of a connection whose class, and whose visitor's, leave the work that plans skip to Rails.
      class Dialects
        # @rbs @path: Linker::FastPath
        # @rbs @adapter_methods: Array[Symbol]
        # @rbs @visits: Array[Symbol]
        # @rbs @dialects: Hash[Class, Dialect | false]

        # Past this many classes, as when each new connection is extended, the rest run stock.
        LIMIT = 256
        QUOTING = %i[quote_table_name quote_column_name].freeze

        @recorders = {}.compare_by_identity

        # Kept for good, since a class is costly to make and YJIT has code for it.
        #: (Class) -> Class
        def self.recorder_for(visitor_class) = @recorders[visitor_class] ||= Class.new(visitor_class) { include Recording::Visitor }

        # Adapters load on demand and need their drivers, so their methods cannot be listed with their digests.
        # Those named here, and all that they reach by `super`, must be Active Record's own.
        #: (Linker::FastPath, ?Array[Symbol], ?visits: Array[Symbol]) -> void
        def initialize(path, adapter_methods = [], visits: Layouts::VISITS)
          @visits = visits
          @path = path
          @adapter_methods = QUOTING + adapter_methods
          @dialects = {}.compare_by_identity
          path.assumptions.include(Layouts::ASSUMPTIONS)
          Layouts::VISITORS.product(visits) { |owner, name| path.assumptions.replaces(owner, name) }
          path.on_change { @dialects = {}.compare_by_identity }
        end

        #: (untyped, untyped) -> Dialect?
        def find(connection, visitor)
          dialect = @dialects[Native.class_of(connection)]
          dialect = judge(Native.class_of(connection), Native.class_of(visitor)) if dialect.nil?
          dialect if dialect && dialect.visitor_class.equal?(Native.class_of(visitor))
        end

        #: () -> Integer
        def plan_count = @dialects.values.uniq.sum { |dialect| dialect ? dialect.size : 0 }

        private

        # A connection with a singleton class is judged by itself, and shares the plans of its class.
        #: (Class, Class) -> (Dialect | false)
        def judge(adapter, visitor)
          # Taken first: if a patch lands while the classes are judged, the verdict goes into a discarded table.
          dialects = @dialects
          return false if !@path.linked? || dialects.size >= LIMIT || visitor.singleton_class?

          shared = (adapter.superclass if adapter.singleton_class?) || adapter
          methods = {adapter => @adapter_methods, shared.singleton_class => QUOTING, visitor => @visits}
          methods.each { |klass, names| Linker::Watcher.watch(klass, names) }
          return dialects[adapter] = false unless methods.all? { |klass, names| names.all? { |name| rails_own?(klass, name) } }

          dialects[adapter] = adapter.equal?(shared) ? Dialect.new(visitor) : dialects.fetch(shared) { judge(shared, visitor) }
        end

        #: (Class, Symbol) -> bool
        def rails_own?(klass, name)
          root = "#{File.dirname(::ActiveRecord.method(:version).source_location.first, 2)}/"
          method = Linker::Definition.reached(klass, name)
          method = method.super_method while method && Linker::Replacement.stock_behind(method, name)&.source_location&.first&.start_with?(root)
          method.nil?
        end
      end
    end
  end
end
