# frozen_string_literal: true

require_relative "../records/traits"
require_relative "relations"

module Roundhouse
  module Runtime
    module Queries
      # The scope registry, and the calls that enter and leave scopes. Every scope's body runs each time, as on stock.
      # Rails 7.2 has `@klass` and `@delegate_to_klass` where later versions say "model".
      module Scopes
        REGISTRY = "ActiveRecord::Scoping::ScopeRegistry"
        MODEL_VARIABLE = :"@#{RailsVersion.relation_model}" #: Symbol
        # What another path skips by copying a relation itself.
        SPAWNING = {
          "ActiveRecord::Relation" => [RailsVersion.relation_model, :already_in_scope?, :initialize_copy, :reset],
          "ActiveRecord::SpawnMethods" => %i[spawn],
          "Kernel" => %i[clone initialize_clone]
        }.freeze #: Hash[String, Array[Symbol]]

        # A scope that ends is deleted, where Rails leaves a nil. So an empty table answers for every model.
        module Registry
          private

          #: (Hash[String?, untyped], untyped, ?untyped) -> untyped
          def value_for(scopes, model, skip_inherited_scope = false)
            return _roundhouse_stock_value_for(scopes, model, skip_inherited_scope) unless PATH.active?
            return if scopes.empty?

            traits = Records::Traits.of(model)
            (skip_inherited_scope || Native.same?(model, traits.base_class)) ? scopes[traits.name] : _roundhouse_stock_value_for(scopes, model, false)
          end

          #: (Hash[String?, untyped], untyped, untyped) -> untyped
          def set_value_for(scopes, model, value)
            return _roundhouse_stock_set_value_for(scopes, model, value) unless PATH.active?

            name = Records::Traits.of(model).name
            value ? scopes[name] = value : scopes.delete(name)
            value
          end
        end

        module Model
          #: (?untyped) -> untyped
          def current_scope(skip_inherited_scope = false)
            return _roundhouse_stock_current_scope(skip_inherited_scope) unless PATH.active?

            ::ActiveRecord::Scoping::ScopeRegistry.instance.current_scope(self, skip_inherited_scope)
          end
        end

        module Named
          #: (?all_queries: untyped) -> untyped
          def all(all_queries: nil)
            return _roundhouse_stock_all(all_queries:) unless all_queries.nil? && NAMED.covers?(self)

            scope = ::ActiveRecord::Scoping::ScopeRegistry.instance.current_scope(self)
            return Scopes.default_scoped(self) unless scope

            (RELATION.covers?(scope) && Native.same?(self, Native.variable(scope, MODEL_VARIABLE))) ? scope.clone : _roundhouse_stock_all
          end
        end

        module Default
          #: () -> untyped
          def scope_attributes?
            # Asking whether a model responds to its private `default_scope` goes through the dynamic finders.
            FINDING.covers?(self) ? current_scope || Records::Traits.of(self).default_scopes.any? : _roundhouse_stock_scope_attributes?
          end

          private

          #: (?untyped, ?all_queries: untyped) -> untyped
          def build_default_scope(relation = relation(), all_queries: nil)
            traits = Records::Traits.of(self)
            unless all_queries.nil? && DEFAULTS.covers?(self) && false.equal?(traits.default_scope_override)
              return _roundhouse_stock_build_default_scope(relation, all_queries:)
            end

            Scopes.apply_defaults(traits, relation)
          end
        end

        module Relation
          #: (?all_queries: untyped) { () -> untyped } -> untyped
          def scoping(all_queries: nil, &block)
            model = @model || @klass
            name = Records::Traits.of(model).name if all_queries.nil? && RELATION.covers?(self)
            scopes = Scopes.table_of(model) if name
            return _roundhouse_stock_scoping(all_queries:, &block) unless scopes

            previous = scopes[name]
            return yield if previous && (@delegate_to_model || @delegate_to_klass)

            begin
              scopes[name] = self
              yield
            ensure
              previous ? scopes[name] = previous : scopes.delete(name)
            end
          end

          #: (*untyped, **untyped) ?{ (*untyped) -> untyped } -> untyped
          def _exec_scope(...)
            model = @model || @klass
            name = Records::Traits.of(model).name if RELATION.covers?(self)
            scopes = Scopes.table_of(model) if name
            return _roundhouse_stock__exec_scope(...) unless scopes

            begin
              @model ? @delegate_to_model = true : @delegate_to_klass = true
              previous = scopes.delete(name)
              instance_exec(...) || self
            ensure
              previous ? scopes[name] = previous : scopes.delete(name)
              @model ? @delegate_to_model = false : @delegate_to_klass = false
            end
          end
        end

        module SpawnMethods
          #: () -> untyped
          def spawn
            return _roundhouse_stock_spawn unless RELATION.covers?(self)

            (!(@delegate_to_model || @delegate_to_klass) || Scopes.outside?(@model || @klass)) ? clone : _roundhouse_stock_spawn
          end
        end

        PATH = Linker::FastPath.new(:scopes) #: Linker::FastPath
        PATH.replaces REGISTRY, with: Registry
        PATH.replaces "ActiveRecord::Scoping::ClassMethods", with: Model
        PATH.replaces "ActiveRecord::Scoping::Default::ClassMethods", with: Default
        PATH.replaces "ActiveRecord::Scoping::Named::ClassMethods", with: Named
        PATH.replaces "ActiveRecord::Relation", with: Relation
        PATH.replaces "ActiveRecord::SpawnMethods", with: SpawnMethods
        PATH.assumptions.tap do |assume|
          assume.skips REGISTRY, :initialize, :current_scope, :set_current_scope, :global_current_scope, :value_for, :set_value_for
          assume.skips "#{REGISTRY}.", :current_scope, :ignore_default_scope, :set_ignore_default_scope
          assume.skips "ActiveRecord::Scoping::ClassMethods", :scope_attributes?, :scope_registry
        end

        RELATION = PATH.guard({"ActiveRecord::Relation" => [RailsVersion.relation_model, :already_in_scope?, :global_scope?, :_scoping]}) #: Linker::Guard
        DEFAULTS = PATH.guard({
          "ActiveRecord::Scoping::Default::ClassMethods" => %i[evaluate_default_scope execute_scope? ignore_default_scope? ignore_default_scope=]
        }) #: Linker::Guard
        NAMED = PATH.guard({
          "ActiveRecord::Core::ClassMethods" => %i[relation],
          "ActiveRecord::Scoping::ClassMethods" => %i[current_scope],
          "ActiveRecord::Scoping::Named::ClassMethods" => %i[default_scoped],
          "ActiveRecord::Scoping::Default::ClassMethods" => [:build_default_scope, *DEFAULTS.guarded.values.flatten]
        }) #: Linker::Guard
        REGISTERED = PATH.guard({"ActiveRecord::Scoping::ClassMethods" => %i[scope_registry]}) #: Linker::Guard
        FINDING = PATH.guard({
          "ActiveRecord::Scoping::Default::ClassMethods" => %i[default_scope scope_attributes?],
          "ActiveRecord::DynamicMatchers" => %i[respond_to_missing?],
          "Kernel" => %i[respond_to?]
        }) #: Linker::Guard

        # The current scopes of this thread or fiber, by the name of their model.
        #: (untyped) -> Hash[String, untyped]?
        def self.table_of(model)
          return unless REGISTERED.covers?(model)

          registry = ::ActiveRecord::Scoping::ScopeRegistry.instance
          Native.variable(registry, :@current_scope) if Native.class_of(registry).equal?(::ActiveRecord::Scoping::ScopeRegistry)
        end

        # Whether it is certain that no scope of this very model is current.
        #: (untyped) -> bool?
        def self.outside?(model)
          scopes = table_of(model)
          scopes && !scopes.key?(Records::Traits.of(model).name)
        end

        # What the model's `scope_for_association` returns, if it leaves that method to Rails.
        #: (untyped) -> untyped
        def self.for_association(model)
          return model.scope_for_association if !NAMED.covers?(model) || ::ActiveRecord::Scoping::ScopeRegistry.instance.current_scope(model)

          default_scoped(model)
        end

        #: (untyped) -> untyped
        def self.default_scoped(model)
          traits = Records::Traits.of(model)
          relation = Relations.blank(model, traits) if false.equal?(traits.default_scope_override) && !traits.finder_needs_type_condition?
          relation ? apply_defaults(traits, relation) || relation : model.default_scoped
        end

        # Nil if there are none to apply.
        #: (untyped, untyped) -> untyped
        def self.apply_defaults(traits, relation)
          defaults = traits.default_scopes
          return if defaults.empty? || traits.abstract_class?

          registry, base = ::ActiveRecord::Scoping::ScopeRegistry, traits.base_class
          return if registry.instance.ignore_default_scope(base)

          begin
            registry.instance.set_ignore_default_scope(base, true)
            defaults.each do |default|
              body = default.scope
              relation = relation.instance_exec(&(body.respond_to?(:to_proc) ? body : body.method(:call))) || relation
            end
            relation
          ensure
            registry.instance.set_ignore_default_scope(base, false)
          end
        end
      end
    end
  end
end
