# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Queries
      # The scope registry, and the calls that enter and leave scopes. Every scope's body runs each time, as on stock.
      # Rails 7.2 has `@klass` and `@delegate_to_klass` where later versions say "model".
      module Scopes
        REGISTRY = "ActiveRecord::Scoping::ScopeRegistry"

        # A scope that ends is deleted, where Rails leaves a nil. So an empty table answers for every model.
        module Registry
          private

          #: (Hash[String?, untyped], untyped, ?untyped) -> untyped
          def value_for(scopes, model, skip_inherited_scope = false)
            _roundhouse_stock_value_for(scopes, model, skip_inherited_scope) unless scopes.empty? && PATH.active?
          end

          #: (Hash[String?, untyped], untyped, untyped) -> untyped
          def set_value_for(scopes, model, value)
            return _roundhouse_stock_set_value_for(scopes, model, value) if value || !PATH.active?

            scopes.delete(model.name)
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

        module Default
          #: () -> untyped
          def scope_attributes?
            # Asking whether a model responds to its private `default_scope` goes through the dynamic finders.
            FINDING.covers?(self) ? current_scope || default_scopes.any? : _roundhouse_stock_scope_attributes?
          end

          private

          #: (?untyped, ?all_queries: untyped) -> untyped
          def build_default_scope(relation = relation(), all_queries: nil)
            unless all_queries.nil? && DEFAULTS.covers?(self) && false.equal?(default_scope_override)
              return _roundhouse_stock_build_default_scope(relation, all_queries:)
            end

            scopes = default_scopes
            Scopes.apply_defaults(base_class, relation, scopes) unless scopes.empty? || abstract_class?
          end
        end

        module Relation
          #: (?all_queries: untyped) { () -> untyped } -> untyped
          def scoping(all_queries: nil, &block)
            model = @model || @klass
            name = model.name if all_queries.nil? && RELATION.covers?(self)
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
            name = model.name if RELATION.covers?(self)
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
            (!(@delegate_to_model || @delegate_to_klass) && RELATION.covers?(self)) ? clone : _roundhouse_stock_spawn
          end
        end

        PATH = Linker::FastPath.new(:scopes) #: Linker::FastPath
        PATH.replaces REGISTRY, with: Registry
        PATH.replaces "ActiveRecord::Scoping::ClassMethods", with: Model
        PATH.replaces "ActiveRecord::Scoping::Default::ClassMethods", with: Default
        PATH.replaces "ActiveRecord::Relation", with: Relation
        PATH.replaces "ActiveRecord::SpawnMethods", with: SpawnMethods
        PATH.assumptions.tap do |assume|
          assume.skips REGISTRY, :initialize, :current_scope, :set_current_scope, :global_current_scope
          assume.skips "#{REGISTRY}.", :current_scope, :ignore_default_scope, :set_ignore_default_scope
          assume.skips "ActiveRecord::Scoping::ClassMethods", :scope_attributes?, :scope_registry
        end

        RELATION = PATH.guard({"ActiveRecord::Relation" => [RailsVersion.relation_model, :already_in_scope?, :global_scope?, :_scoping]}) #: Linker::Guard
        DEFAULTS = PATH.guard({
          "ActiveRecord::Scoping::Default::ClassMethods" => %i[evaluate_default_scope execute_scope? ignore_default_scope? ignore_default_scope=]
        }) #: Linker::Guard
        FINDING = PATH.guard({
          "ActiveRecord::Scoping::Default::ClassMethods" => %i[default_scope scope_attributes?],
          "ActiveRecord::DynamicMatchers" => %i[respond_to_missing?],
          "Kernel" => %i[respond_to?]
        }) #: Linker::Guard

        # The current scopes of this thread or fiber, by the name of their model.
        #: (untyped) -> Hash[String, untyped]?
        def self.table_of(model)
          registry = model.scope_registry
          registry.instance_variable_get(:@current_scope) if Native.class_of(registry).equal?(::ActiveRecord::Scoping::ScopeRegistry)
        end

        #: (Class, untyped, Array[untyped]) -> untyped
        def self.apply_defaults(base, relation, defaults)
          registry = ::ActiveRecord::Scoping::ScopeRegistry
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
