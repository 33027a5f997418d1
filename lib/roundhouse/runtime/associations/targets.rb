# frozen_string_literal: true

require_relative "../queries/finders"
require_relative "../queries/relations"
require_relative "../queries/scopes"
require_relative "../records/readers"
require_relative "checkouts"
require_relative "models"

module Roundhouse
  module Runtime
    module Associations
      # Loading an association's target and making its proxy, without the relations that Rails builds only to find them empty.
      module Targets
        ASSOCIATION = "ActiveRecord::Associations::Association"
        COLLECTION_ASSOCIATION = "ActiveRecord::Associations::CollectionAssociation"
        NOTHING = [].freeze

        module Association
          #: () -> Array[Module]
          def extensions
            model = klass
            return _roundhouse_stock_extensions unless MODELS.covers?(model)

            traits = Records::Traits.of(model)
            traits.finder_needs_type_condition? # Loads the schema when Rails would.
            defaults = MODELS.without_default_scope?(model) ? NOTHING : Queries::Scopes.for_association(model).extensions
            extensions = defaults | reflection.extensions
            reflection.scope ? extensions | reflection.scope_for(Queries::Relations.unscoped(model, traits), owner).extensions : extensions
          end

          private

          #: () -> untyped
          def target_scope
            model = klass
            return _roundhouse_stock_target_scope unless MODELS.covers?(model)

            traits = Records::Traits.of(model)
            scope = Queries::Relations.tied_to(self, model, traits)
            return scope.merge!(Queries::Scopes.for_association(model)) if !MODELS.without_default_scope?(model) || traits.finder_needs_type_condition?

            PATH.verified(scope) { _roundhouse_stock_target_scope }
          end

          # Rails 7.2 takes no argument.
          #: (?async: untyped) -> untyped
          def find_target(async: false)
            return _roundhouse_stock_find_target(async:) if async

            model = Targets.model_with_statement(self, reflection)
            return _roundhouse_stock_find_target unless model

            ::ActiveRecord::Base.strict_loading_violation!(owner: owner.class, reflection:) if violates_strict_loading?
            pool = Checkouts.unobserved_pool(model)
            # The statement does not need `association_scope`, but later queries on this association go by the key that it holds now.
            if pool
              pool.with_connection do |connection|
                association_scope
                statement = Targets.statement(self, model, connection)
                Queries::Finders.execute(statement, model, pool, Targets.binds(reflection, owner), connection) { |record| Targets.adopt(self, record) }
              end
            else
              association_scope
              statement = model.with_connection { |connection| Targets.statement(self, model, connection) }
              binds = Targets.binds(reflection, owner)
              model.with_connection { |connection| statement.execute(binds, connection) { |record| Targets.adopt(self, record) } }
            end
          end
        end

        PATH = Linker::FastPath.new(:association_targets) #: Linker::FastPath
        PATH.replaces ASSOCIATION, with: Association
        PATH.verifies_by { |scope| [scope.class, scope.values] }
        PATH.assumptions.tap do |assume|
          assume.skips ASSOCIATION, :scope
          assume.skips "ActiveRecord::AssociationRelation", :initialize
          # A patch to any of these might make the scope one that joins what it includes.
          assume.skips "ActiveRecord::Associations::AssociationScope.", :scope, :get_bind_values
          assume.skips "ActiveRecord::Associations::AssociationScope", :scope, :add_constraints, :last_chain_scope, :apply_scope
          assume.expects("nothing stands between a collection's `scope` and any association's", watching: {COLLECTION_ASSOCIATION => [:scope]}) do
            Linker::Definition.own(Linker::Definition.resolve(COLLECTION_ASSOCIATION), :scope)&.super_method&.owner&.name == ASSOCIATION
          end
        end

        MODELS = Models.new(PATH)
        LOADING = %i[target_scope association_scope skip_statement_cache?].freeze
        SINGULAR = PATH.guard({ASSOCIATION => [:scope, *LOADING]}) #: Linker::Guard
        COLLECTION = PATH.guard({ASSOCIATION => LOADING, COLLECTION_ASSOCIATION => %i[scope]}) #: Linker::Guard
        DIRECT = PATH.guard({
          "ActiveRecord::Reflection::AbstractReflection" => %i[chain constraints scopes],
          "ActiveRecord::Reflection::AssociationReflection" => %i[collect_join_chain extensions has_scope? source_reflection join_id_for
            association_scope_cache foreign_type]
        }) #: Linker::Guard
        THROUGH = PATH.guard(
          {ASSOCIATION => %i[association_scope skip_statement_cache?]},
          chains: {target_scope: ["ActiveRecord::Associations::ThroughAssociation", ASSOCIATION], scope: [COLLECTION_ASSOCIATION, ASSOCIATION]}
        ) #: Linker::Guard
        INDIRECT = PATH.guard({"ActiveRecord::Reflection::ThroughReflection" => %i[association_scope_cache has_scope? constraints]}) #: Linker::Guard

        #: () -> void
        def self.prepare = MODELS.prepare

        # The target's model, if it is certain that Rails would use its cached statement and run no scope's body.
        #: (untyped, untyped) -> untyped
        def self.model_with_statement(association, reflection)
          return unless direct?(association, reflection) || through_direct?(association, reflection)
          return if association.disable_joins || !reflection.options[:extend].nil?

          model = association.klass
          model if MODELS.without_default_scope?(model) && !model.scope_attributes? && !model.current_scope && !model.global_current_scope
        end

        #: (untyped, untyped) -> bool
        def self.direct?(association, reflection)
          DIRECT.covers?(reflection) && !reflection.scope && Records::Traits.of(reflection.active_record).default_scopes.empty? &&
            (reflection.collection? ? COLLECTION : SINGULAR).covers?(association)
        end

        # A collection by way of one model, which has no default scope.
        #: (untyped, untyped) -> bool
        def self.through_direct?(association, reflection)
          return false unless THROUGH.covers?(association) && INDIRECT.covers?(reflection) && !reflection.has_scope?

          through, source = reflection.through_reflection, reflection.source_reflection
          DIRECT.covers_all?([declared(reflection), through, source]) && MODELS.without_default_scope?(through.klass) &&
            Records::Traits.of(source.active_record).default_scopes.empty?
        end

        # What a through reflection wraps, and what Rails keeps its statement under.
        #: (untyped) -> untyped
        def self.declared(reflection) = Native.variable(reflection, :@delegate_reflection)

        #: (untyped, untyped, untyped) -> untyped
        def self.statement(association, model, connection)
          reflection = association.reflection
          key = reflection.through_reflection? ? declared(reflection) : reflection
          key = [key, association.owner._read_attribute(reflection.foreign_type)] if reflection.polymorphic?
          model.cached_find_by_statement(connection, key) do |params|
            association.__send__(:target_scope).merge!(::ActiveRecord::Associations::AssociationScope.create { params.bind }.scope(association))
          end
        end

        #: (untyped, untyped) -> Array[untyped]
        def self.binds(reflection, owner)
          return ::ActiveRecord::Associations::AssociationScope.get_bind_values(owner, reflection.chain) if reflection.through_reflection?

          key = reflection.join_foreign_key
          binds = (String === key) ? [Records::Readers.read(owner, key)] : reflection.join_id_for(owner)
          reflection.type ? binds << owner.class.polymorphic_name : binds
        end

        #: (untyped, untyped) -> void
        def self.adopt(association, record)
          association.set_inverse_instance(record)
          return association.set_strict_loading(record) if RailsVersion.strict_loading_setter?

          owner = association.owner
          if owner.strict_loading_n_plus_one_only? && association.reflection.macro == :has_many
            record.strict_loading!
          else
            record.strict_loading!(false, mode: owner.strict_loading_mode)
          end
        end
        private_class_method :direct?, :through_direct?, :declared
      end
    end
  end
end
