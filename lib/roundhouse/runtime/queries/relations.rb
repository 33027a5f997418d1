# frozen_string_literal: true

require_relative "../records/traits"

module Roundhouse
  module Runtime
    module Queries
      # Making a relation, and copying one. Each gets Rails' variables in Rails' order, which Marshal shows.
      module Relations
        RELATION = "ActiveRecord::Relation"
        SAYS_MODEL = RailsVersion.relation_model == :model #: bool

        module Model
          private

          #: () -> untyped
          def relation
            traits = Records::Traits.of(self)
            relation = Relations.blank(self, traits) or return _roundhouse_stock_relation
            (traits.finder_needs_type_condition? && !ignore_default_scope?) ? relation.where!(type_condition) : relation
          end
        end

        module Relation
          #: (untyped, untyped) -> untyped
          def _roundhouse_start(model, traits)
            SAYS_MODEL ? @model = model : @klass = model
            @table = traits.arel_table
            @values = {}
            @loaded = false
            @predicate_builder = traits.predicate_builder
            SAYS_MODEL ? @delegate_to_model = false : @delegate_to_klass = false
            @future_result = nil
            @records = nil
            @async = false
            @none = false
            self
          end

          private

          #: (untyped) -> untyped
          def initialize_copy(other)
            return _roundhouse_stock_initialize_copy(other) if @future_result || !COPY.covers?(self)

            @values = @values.merge
            SAYS_MODEL ? @delegate_to_model = false : @delegate_to_klass = false
            @to_sql = @arel = @loaded = @should_eager_load = nil
            @offsets = @take = nil
            @cache_keys = nil
            @cache_versions = nil
            @records = nil
            self
          end
        end

        module AssociationRelation
          #: (untyped, untyped, untyped) -> untyped
          def _roundhouse_start_from(association, model, traits)
            _roundhouse_start(model, traits)
            @association = association
            self
          end
        end

        module CollectionProxy
          #: (untyped, untyped, untyped) -> untyped
          def _roundhouse_start_from(association, model, traits)
            @association = association
            _roundhouse_start(model, traits)
            extensions = association.extensions
            extend(*extensions) if extensions.any?
            self
          end
        end

        PATH = Linker::FastPath.new(:relations) #: Linker::FastPath
        PATH.replaces RELATION, with: Relation
        PATH.replaces "ActiveRecord::AssociationRelation", with: AssociationRelation
        PATH.replaces "ActiveRecord::Associations::CollectionProxy", with: CollectionProxy
        PATH.replaces "ActiveRecord::Core::ClassMethods", with: Model
        KINDS = [RELATION, "ActiveRecord::AssociationRelation", "ActiveRecord::Associations::CollectionProxy"].freeze #: Array[String]
        KINDS.each { |kind| PATH.assumptions.skips "#{kind}.", :create, :relation_class_for, :new }

        COPY = PATH.guard({RELATION => %i[reset]}) #: Linker::Guard
        PLAIN = PATH.guard({RELATION => %i[initialize]}) #: Linker::Guard
        TIED = PATH.guard({}, chains: {initialize: [KINDS[1], RELATION]}) #: Linker::Guard
        PROXY = PATH.guard({}, chains: {initialize: [KINDS[2], RELATION]}) #: Linker::Guard

        # What `Relation.create` returns, or nil.
        #: (untyped, untyped) -> untyped
        def self.blank(model, traits)
          relation = traits.relation_delegate_class(::ActiveRecord::Relation).allocate
          relation._roundhouse_start(model, traits) if PLAIN.covers?(relation)
        end

        # For a model that leaves `unscoped` and `relation` to Rails.
        #: (untyped, untyped) -> untyped
        def self.unscoped(model, traits) = (blank(model, traits) unless traits.finder_needs_type_condition?) || model.unscoped

        #: (untyped, untyped, untyped) -> untyped
        def self.tied_to(association, model, traits)
          relation = traits.relation_delegate_class(::ActiveRecord::AssociationRelation).allocate
          TIED.covers?(relation) ? relation._roundhouse_start_from(association, model, traits) : ::ActiveRecord::AssociationRelation.create(model, association)
        end

        #: (untyped, untyped) -> untyped
        def self.proxy_for(association, model)
          kind, traits = ::ActiveRecord::Associations::CollectionProxy, Records::Traits.of(model)
          proxy = traits.relation_delegate_class(kind).allocate
          PROXY.covers?(proxy) ? proxy._roundhouse_start_from(association, model, traits) : kind.create(model, association)
        end
      end
    end
  end
end
