# frozen_string_literal: true

require_relative "own_frames"
require_relative "shape"

module Roundhouse
  module Runtime
    # Runs a dataset from prebuilt SQL. Sequel keeps a dataset's SQL once it has written it, but a chain makes new datasets on every call.
    # This fills that cache from a plan, which is one of Sequel's own placeholder literalizers.
    module Datasets
      # For each class of dataset.
      LIMIT = 2048
      # Their SQL does not vary with a value.
      DATABASES = %i[sqlite postgres mysql].freeze #: Array[Symbol]
      WRITERS = /sql|literal|_append|identifier|quote|\Asupports_|\Arequires_|\Acache_/
      SEQUELS_OWN = %r{/lib/sequel/(?:dataset|adapters/|model/|sql\.rb)}

      module Actions
        #: () { (untyped) -> void } -> untyped
        def each(&)
          Datasets.prepare_sql(self)
          _roundhouse_stock_each(&)
        end

        #: () -> untyped
        def single_record!
          Datasets.prepare_sql(self)
          _roundhouse_stock_single_record!
        end
      end

      PATH = Linker::FastPath.new(:datasets) #: Linker::FastPath
      PATH.replaces "Sequel::Dataset", with: Actions
      PATH.assumptions.replaces "Sequel::Dataset.", :def_sql_method
      DATASET = PATH.guard({"Sequel::Dataset" => %i[cache_get cache_set]}) #: Linker::Guard
      OwnFrames.unseen_by_sequel(PATH)
      PATH.on_change { @plans = {}.compare_by_identity }

      #: (untyped) -> void
      def self.prepare_sql(dataset)
        return unless DATASET.covers?(dataset) && !dataset.__send__(:cache_get, :_select_sql)

        plans = @plans.fetch(dataset.class) { @plans[dataset.class] = ({} if plannable?(dataset)) }
        shape = Shape.of(dataset) if plans
        plan = plan_for(dataset, shape, plans) if shape
        return unless plan

        dataset.__send__(:cache_set, :_select_sql, PATH.verified(plan.sql(*shape&.values)) { dataset.select_sql })
      end

      # An extension or plugin that has a hand in writing SQL may write it differently each time, as for a tenant.
      #: (Class) -> Linker::Obstacle?
      def self.obstacle_in(klass)
        definitions = (klass.ancestors - Object.ancestors).flat_map { |mod| writers(mod).map { |name| mod.instance_method(name) } }
        foreign = definitions.find { |method| !method.source_location&.first&.match?(SEQUELS_OWN) }
        foreign && Linker::Obstacle.overridden("`#{foreign.name}`", foreign.source_location)
      end

      #: (Module) -> Array[Symbol]
      def self.writers(mod) = (mod.instance_methods(false) + mod.private_instance_methods(false)).grep(WRITERS)

      #: (untyped) -> bool
      def self.plannable?(dataset)
        Linker::Watcher.watch(dataset.class, dataset.class.ancestors.flat_map { |mod| writers(mod) })
        DATABASES.include?(dataset.db.database_type) && dataset.supports_placeholder_literalizer? && obstacle_in(dataset.class).nil?
      end

      # A shape is planned when it comes a second time, and only if the plan gives Sequel's own SQL.
      #: (untyped, Shape, Hash[Array[untyped], untyped]) -> untyped
      def self.plan_for(dataset, shape, plans)
        case (known = plans[shape.key])
        when nil then plans[shape.key] = :seen if plans.size < LIMIT
        when :seen then plans[shape.key] = record(dataset, shape)
        else return known
        end
        nil
      end

      #: (untyped, Shape) -> untyped
      def self.record(dataset, shape)
        # `Sequel.split_symbols` decides what such a name means, and may change.
        return false if shape.key.any? { |part| Symbol === part && part.name.include?("__") }

        plan = dataset.placeholder_literalizer_loader do |holes, _|
          # The owner of an association's dataset must not outlive its request.
          dataset.clone(Shape.with_holes(dataset.opts) { holes.arg }.merge(model_object: nil, eager: nil))
        end
        plan.sql(*shape.values) == dataset.select_sql && plan
      rescue ::Sequel::Error
        false
      end

      private_class_method :writers, :plannable?, :plan_for, :record
    end
  end
end
