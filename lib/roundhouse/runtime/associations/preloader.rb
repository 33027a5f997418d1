# frozen_string_literal: true

require_relative "../queries/scopes"
require_relative "models"
require_relative "readers"

module Roundhouse
  module Runtime
    module Associations
      # The preloader's work on each record, with what is the same for all of them done once.
      # Rails still decides which loaders run together and in what order, and so which queries are sent.
      module Preloader
        LOADER = "ActiveRecord::Associations::Preloader::Association"
        BRANCH = "ActiveRecord::Associations::Preloader::Branch"

        module Loader
          #: (untyped, untyped, untyped, untyped, untyped, untyped) -> void
          def initialize(klass, owners, reflection, preload_scope, reflection_scope, associate_by_default)
            unless PATH.active? && owners.instance_of?(Array)
              _roundhouse_stock_initialize(klass, owners, reflection, preload_scope, reflection_scope, associate_by_default)
              return
            end

            @klass = klass
            @owners = Preloader.distinct(owners)
            @reflection = reflection
            @preload_scope = preload_scope
            @reflection_scope = reflection_scope
            @associate = associate_by_default || !preload_scope || preload_scope.empty_scope?
            @model = owners.first&.class
            @run = false
          end

          # Rails works it out again for each record, twice.
          #: () -> untyped
          def association_key_name
            PATH.active? ? (@roundhouse_key_name ||= _roundhouse_stock_association_key_name) : _roundhouse_stock_association_key_name
          end

          #: () -> Hash[untyped, Array[untyped]]
          def owners_by_key
            known = @owners_by_key
            return known if known

            name = owner_key_name if KEYS.covers?(self) && !owners.empty?
            return _roundhouse_stock_owners_by_key unless String === name && !key_conversion_required?

            groups = Preloader.group_by_key(owners, name)
            @owners_by_key = PATH.verified(groups) { _roundhouse_stock_owners_by_key } || _roundhouse_stock_owners_by_key
          end

          private

          # With no scope of its own, Rails compares one unscoped relation with another to find that out.
          #: () -> untyped
          def build_scope
            unless !@reflection_scope && DIRECT.covers?(reflection) && !reflection.scope && SCOPING.covers?(self) && MODELS.covers?(klass)
              return _roundhouse_stock_build_scope
            end

            scope = Queries::Scopes.for_association(klass)
            scope.where!(reflection.type => model.polymorphic_name) if reflection.type
            scope.merge!(preload_scope) if preload_scope && !preload_scope.empty_scope?
            cascade_strict_loading(scope)
          end
        end

        module Branch
          #: () -> Hash[untyped, Array[untyped]]
          def grouped_records
            return _roundhouse_stock_grouped_records unless PATH.active?

            groups = {}
            polymorphic_parent = !root? && parent.polymorphic?
            name = association
            kind = nil #: untyped
            reflection = nil #: untyped
            group = nil #: Array[untyped]?
            source_records.each do |record|
              unless Native.same?(kind, Native.class_of(record))
                kind = Native.class_of(record)
                reflection = record.class._reflect_on_association(name)
                group = nil
              end
              next if polymorphic_parent && !reflection
              next unless Readers.of(record, name).klass

              (group ||= (groups[reflection] ||= [])) << record
            end
            groups
          end

          # For each branch below, Rails works out again the classes of every branch above it.
          #: () -> Array[untyped]
          def future_classes
            return _roundhouse_stock_future_classes if !TREE.covers?(self) || done? || !parent.done?

            classes = immediate_future_classes
            children.empty? ? classes : Preloader.add_likely_classes(children, loaders.map(&:klass), classes).uniq
          end

          #: () -> bool
          def polymorphic?
            return _roundhouse_stock_polymorphic? if defined?(@polymorphic) || !PATH.active? || root?

            records = source_records
            @polymorphic = (Native.of_one_class?(records) ? records.first(1) : records).any? do |record|
              reflection = record.class._reflect_on_association(association)
              reflection && reflection.options[:polymorphic]
            end
          end

          #: (untyped, untyped) -> Array[untyped]
          def preloaders_for_reflection(reflection, records)
            # A scope that takes the owner makes a loader for each of its results.
            if PATH.active? && records.instance_of?(Array) && !(reflection.scope && reflection.scope.arity != 0)
              model = Preloader.only_target_model(records, association)
            end
            return _roundhouse_stock_preloaders_for_reflection(reflection, records) unless model

            [preloader_for(reflection).new(model, records, reflection, scope, nil, associate_by_default)]
          end
        end

        module Relation
          # Rails makes an unscoped relation to compare with, which has no values unless it must name a type.
          #: () -> bool
          def empty_scope?
            model = @model || @klass
            (MODELS.covers?(model) && !Records::Traits.of(model).finder_needs_type_condition?) ? @values.empty? : _roundhouse_stock_empty_scope?
          end
        end

        PATH = Linker::FastPath.new(:preloader) #: Linker::FastPath
        PATH.replaces "ActiveRecord::Relation", with: Relation
        PATH.replaces LOADER, with: Loader
        PATH.replaces BRANCH, with: Branch

        MODELS = Models.new(PATH)
        KEYS = PATH.guard({LOADER => %i[derive_key convert_key]}) #: Linker::Guard
        TREE = PATH.guard({BRANCH => %i[future_classes immediate_future_classes target_classes likely_reflections done?]}) #: Linker::Guard
        FIXED_TARGET = PATH.guard({"ActiveRecord::Associations::Association" => %i[klass]}) #: Linker::Guard
        SCOPING = PATH.guard({LOADER => %i[reflection_scope]}) #: Linker::Guard
        DIRECT = PATH.guard({"ActiveRecord::Reflection::AbstractReflection" => %i[join_scopes through_reflection?]}) #: Linker::Guard

        #: () -> void
        def self.prepare = MODELS.prepare

        # By identity, as Rails does, but without giving each record an object id.
        #: (Array[untyped]) -> Array[untyped]
        def self.distinct(records)
          return records.dup if records.size < 2

          seen = {}.compare_by_identity
          records.each { |record| seen[record] = true }
          seen.keys
        end

        # Nil if a key is a list, on which Rails' versions differ.
        #: (Array[untyped], String) -> Hash[untyped, Array[untyped]]?
        def self.group_by_key(owners, name)
          groups = {}
          listed = false
          owners.each do |owner|
            key = Records::Readers.read(owner, name) or next
            listed = true if Array === key
            (group = groups[key]) ? group << owner : groups[key] = [owner]
          end
          groups unless listed
        end

        # The records share a reflection, so only a polymorphic association can differ among them.
        #: (Array[untyped], Symbol) -> untyped
        def self.only_target_model(records, name)
          first = records.first&.association(name) or return
          model = first.klass
          model if FIXED_TARGET.covers?(first) || records.all? { |record| record.association(name).klass.equal?(model) }
        end

        # Adds the classes that branches which have not started will load, if their owners are of these models.
        #: (Array[untyped], Array[untyped], Array[untyped]) -> Array[untyped]
        def self.add_likely_classes(branches, models, classes)
          branches.each do |branch|
            targets = models.filter_map do |model|
              reflection = Records::Traits.of(model)._reflect_on_association(branch.association)
              next if !reflection || reflection.polymorphic?

              reflection.chain.each { |link| classes << link.klass }
              reflection.klass
            end
            add_likely_classes(branch.children, targets, classes) unless branch.children.empty?
          end
          classes
        end
      end
    end
  end
end
