# frozen_string_literal: true

require_relative "../queries/relations"
require_relative "../records/readers"
require_relative "../records/traits"

module Roundhouse
  module Runtime
    module Associations
      # From a record to its association, and on to a target that is loaded or to a collection's proxy.
      module Readers
        ASSOCIATION = "ActiveRecord::Associations::Association"
        BELONGS_TO = "ActiveRecord::Associations::BelongsToAssociation"

        module Record
          #: (untyped) -> untyped
          def association(name)
            cache = @association_cache
            (cache && RECORD.covers?(self) && (cache[name] || Readers.add(self, cache, name))) || _roundhouse_stock_association(name)
          end
        end

        module SingularAssociation
          #: () -> untyped
          def reader
            target = @target
            return _roundhouse_stock_reader unless @loaded && !(::ActiveRecord::Promise === target)

            if KEYED.covers?(self)
              @reflection.klass
              key = @reflection.foreign_key
              # Only Rails can tell a key that is nil from one that was not selected.
              state = Records::Readers.read(@owner, key) if String === key
              return target if state && @stale_state == state
            elsif UNKEYED.covers?(self) && @stale_state.nil?
              @reflection.klass
              return target
            end
            _roundhouse_stock_reader
          end
        end

        module CollectionAssociation
          #: () -> untyped
          def reader
            return _roundhouse_stock_reader unless PATH.active?

            ensure_klass_exists!
            reload if stale_target?
            (@proxy ||= Queries::Relations.proxy_for(self, klass)).reset_scope
          end
        end

        PATH = Linker::FastPath.new(:association_readers) #: Linker::FastPath
        PATH.replaces "ActiveRecord::Associations", with: Record
        PATH.replaces "ActiveRecord::Associations::SingularAssociation", with: SingularAssociation
        PATH.replaces "ActiveRecord::Associations::CollectionAssociation", with: CollectionAssociation

        RECORD = PATH.guard({"ActiveRecord::Associations" => %i[association_instance_get association_instance_set], "Kernel" => %i[class]}) #: Linker::Guard
        DIRECT = PATH.guard(RECORD.guarded.merge("ActiveRecord::Associations" => %i[association association_instance_get association_instance_set])) #: Linker::Guard
        STATE = %i[ensure_klass_exists! klass loaded? owner reflection stale_target? target].freeze
        KEYED = PATH.guard({ASSOCIATION => STATE, BELONGS_TO => %i[stale_state]}) #: Linker::Guard
        UNKEYED = PATH.guard({ASSOCIATION => [*STATE, :stale_state]}) #: Linker::Guard

        # What `record.association(name)` returns.
        #: (untyped, Symbol) -> untyped
        def self.of(record, name)
          cache = Native.variable(record, :@association_cache) if DIRECT.covers?(record)
          (cache && (cache[name] || add(record, cache, name))) || record.association(name)
        end

        # Nil if the model has no such association.
        #: (untyped, Hash[untyped, untyped], untyped) -> untyped
        def self.add(record, cache, name)
          reflection = Records::Traits.of(Native.class_of(record))._reflect_on_association(name)
          cache[name] = reflection.association_class.new(record, reflection) if reflection
        end
      end
    end
  end
end
