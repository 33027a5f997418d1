# frozen_string_literal: true

require_relative "../records/traits"

module Roundhouse
  module Runtime
    module Associations
      # Tells whether a model, and the classes of its relations, leave the making of relations to Rails.
      # Only that verdict is kept. Default scopes and inheritance are looked at on each call.
      class Models
        # @rbs @path: Linker::FastPath
        # @rbs @model: Linker::Guard
        # @rbs @relation: Linker::Guard
        # @rbs @verdicts: Hash[Class, bool]

        MODEL = {
          "ActiveRecord::Core::ClassMethods" => %i[relation predicate_builder],
          "ActiveRecord::Scoping::Default::ClassMethods" => %i[unscoped build_default_scope],
          "ActiveRecord::Scoping::Named::ClassMethods" => %i[scope_for_association default_scoped default_extensions]
        }.freeze
        RELATION = {
          "ActiveRecord::Relation" => %i[values alias_tracker eager_loading? empty_scope?],
          "ActiveRecord::SpawnMethods" => %i[merge!],
          "ActiveRecord::QueryMethods" => %i[extending! extending_values extending_values= extensions assert_modifiable!]
        }.freeze

        #: (Linker::FastPath) -> void
        def initialize(path)
          @path = path
          @model = path.guard(MODEL)
          @relation = path.guard(RELATION)
          @verdicts = {}.compare_by_identity
          path.on_change { @verdicts = {}.compare_by_identity }
          path.assumptions.tap do |assume|
            assume.skips "ActiveRecord::Relation", :initialize
            assume.skips "ActiveRecord::Relation::Merger", :initialize, :merge, :merge_select_values, :merge_multi_values,
              :merge_single_values, :merge_clauses, :merge_preloads, :merge_joins, :merge_outer_joins, :replace_from_clause?
            assume.skips "ActiveRecord::Relation::WhereClause", :merge, :except_predicates
          end
        end

        # A polymorphic association with no type has nil for its model.
        #: (untyped) -> bool
        def covers?(model)
          return false unless model && @path.active?

          verdict = @verdicts[model]
          verdict.nil? ? judge(model) : verdict
        end

        # Rails sets `default_scope_override` when it first looks for a `def self.default_scope`.
        #: (untyped) -> bool
        def without_default_scope?(model)
          return false unless covers?(model)

          traits = Records::Traits.of(model)
          traits.default_scopes.empty? && false.equal?(traits.default_scope_override)
        end

        # Judging a model starts to watch its classes, which is better done before the server forks.
        #: () -> void
        def prepare
          ::ActiveRecord::Base.descendants.each { |model| covers?(model) } unless ::ActiveRecord.autoload?(:Base)
        end

        private

        #: (untyped) -> bool
        def judge(model)
          # Taken first: if a patch lands while the model is judged, the verdict goes into a discarded table.
          verdicts = @verdicts
          return false if verdicts.size >= Linker::Guard::LIMIT

          verdicts[model] = @model.covers?(model) && [::ActiveRecord::Relation, ::ActiveRecord::AssociationRelation].all? do |kind|
            @relation.covers_class?(model.relation_delegate_class(kind))
          end
        end
      end
    end
  end
end
