# frozen_string_literal: true

require_relative "../queries/conditions"
require_relative "../queries/relations"
require_relative "../records/readers"
require_relative "models"

module Roundhouse
  module Runtime
    module Associations
      # The relation that ties an association to its owner. It takes Rails' steps in Rails' order, without the stand-ins
      # for each reflection and the merges that change nothing. Nothing is remembered, and every scope's body runs.
      module Scopes
        BUILDER = "ActiveRecord::Associations::AssociationScope"
        # Those that every predicate builder starts with.
        RAILS_HANDLERS = 5
        NOTHING = [].freeze

        module AssociationScope
          #: (untyped) -> untyped
          def scope(association)
            # Any other builder writes a statement for Rails' cache, once.
            return _roundhouse_stock_scope(association) unless equal?(::ActiveRecord::Associations::AssociationScope::INSTANCE) && STEPS.covers?(self)

            scope = Scopes.build(association)
            # A body that ran again might read a later time.
            (PATH.verifying? && !association.reflection.has_scope?) ? PATH.verified(scope) { _roundhouse_stock_scope(association) } : scope
          end
        end

        PATH = Linker::FastPath.new(:association_scopes) #: Linker::FastPath
        PATH.replaces BUILDER, with: AssociationScope
        PATH.verifies_by { |scope| [scope.class, scope.values.keys, sql_of(scope)] }
        PATH.assumptions.tap do |assume|
          assume.skips "#{BUILDER}.", :create
          assume.skips "#{BUILDER}::ReflectionProxy", :initialize, :aliased_table, :all_includes
          assume.skips "ActiveRecord::Reflection::RuntimeReflection", :initialize, :klass, :aliased_table, :join_primary_key, :all_includes,
            :scope, :type, :constraints, :join_foreign_key, :build_scope, :predicate_builder
          assume.skips "ActiveRecord::Associations::AliasTracker.", :create
          assume.skips "ActiveRecord::Relation", :table_name_qualified_unscope_values
          assume.skips "ActiveRecord::PredicateBuilder", :initialize, :with
        end

        STEPS = PATH.guard({
          BUILDER => %i[get_chain add_constraints last_chain_scope next_chain_scope apply_scope eval_scope join transform_value value_transformation]
        }) #: Linker::Guard
        MODELS = Models.new(PATH)
        DIRECT = PATH.guard({
          "ActiveRecord::Reflection::AbstractReflection" => %i[chain constraints scopes],
          "ActiveRecord::Reflection::AssociationReflection" => %i[collect_join_chain extensions]
        }) #: Linker::Guard
        RELATION = PATH.guard({
          "ActiveRecord::Relation" => %i[values initialize_copy],
          "ActiveRecord::SpawnMethods" => %i[merge! except spawn relation_with],
          "ActiveRecord::QueryMethods" => [
            *%i[includes unscope order].flat_map { |name| [:"#{name}_values", :"#{name}_values="] },
            :references_values, :unscope!, :assert_modifiable!
          ]
        }) #: Linker::Guard

        #: () -> void
        def self.prepare = MODELS.prepare

        #: (untyped) -> untyped
        def self.build(association)
          model, reflection = association.klass, association.reflection
          direct = DIRECT.covers?(reflection) && reflection.options[:extend].nil? && MODELS.covers?(model)
          scope = direct ? along_one(association, model, reflection) : along_chain(association, model, reflection)
          scope.limit!(1) unless reflection.collection?
          scope
        end

        # A key that cannot be written must not raise before the scope is used.
        #: (untyped) -> (String | Class)
        def self.sql_of(scope)
          scope.clone.to_sql
        rescue => error
          error.class
        end

        #: (untyped, untyped, untyped) -> untyped
        def self.along_one(association, model, reflection)
          traits = Records::Traits.of(model)
          scope = Queries::Relations.unscoped(model, traits)
          # No table needs an alias, but this raises where there is no database, and PostgreSQL asks its server once.
          model.connection_pool.with_connection { |connection| connection.table_alias_length }
          Native.variable(scope, :@values)[:extending] = []
          table = traits.arel_table
          column, key = reflection.join_primary_key(model), reflection.join_foreign_key
          matched = String === column && String === key && !reflection.type && table.equal?(Native.variable(scope, :@table)) &&
            Queries::Conditions.match(scope, model, traits, column, Records::Readers.read(association.owner, key))
          scope = match_owner(scope, table, reflection, column, association.owner) unless matched
          body = reflection.scope
          add(scope, run(body, blank(association, model, table), association.owner), own: true, head: true) if body
          scope
        end

        #: (untyped, untyped, untyped) -> untyped
        def self.along_chain(association, model, reflection)
          owner = association.owner
          scope = model.unscoped
          tracker = scope.alias_tracker
          links = reflection.chain.drop(1)
          tables = links.map { |link| tracker.aliased_table_for(link.klass.arel_table) { link.alias_candidate(reflection.name) } }
          links.unshift(reflection)
          tables.unshift(model.arel_table)
          last = links.size - 1

          scope.extending!(reflection.extensions)
          scope = match_owner(scope, tables[last], links[last], primary_key(links, last, model), owner)
          last.times { |index| scope = join(scope, tables[index], links[index], primary_key(links, index, model), tables[index + 1], links[index + 1]) }
          last.downto(0) do |index|
            links[index].constraints.each do |body|
              relation = index.zero? ? blank(association, model, tables[0]) : links[index].build_scope(tables[index])
              add(scope, run(body, relation, owner), own: body == reflection.scope, head: index.zero?)
            end
          end
          scope
        end

        #: (Array[untyped], Integer, untyped) -> untyped
        def self.primary_key(links, index, model) = index.zero? ? links[0].join_primary_key(model) : links[index].join_primary_key

        #: (untyped, untyped, untyped, untyped, untyped) -> untyped
        def self.match_owner(scope, table, link, primary_key, owner)
          foreign_key = link.join_foreign_key
          if String === primary_key && String === foreign_key
            scope = match(scope, table, primary_key, owner._read_attribute(foreign_key))
          else
            Array(primary_key).zip(Array(foreign_key)) { |column, key| scope = match(scope, table, column, owner._read_attribute(key)) }
          end
          link.type ? match(scope, table, link.type, owner.class.polymorphic_name) : scope
        end

        #: (untyped, untyped, untyped, untyped, untyped, untyped) -> untyped
        def self.join(scope, table, link, primary_key, next_table, next_link)
          foreign_key = link.join_foreign_key
          condition = if String === primary_key && String === foreign_key
            table[primary_key].eq(next_table[foreign_key])
          else
            Array(primary_key).zip(Array(foreign_key)).map { |column, key| table[column].eq(next_table[key]) }.inject(:and)
          end
          scope = match(scope, table, link.type, next_link.klass.polymorphic_name) if link.type
          scope.joins!(::Arel::Nodes::LeadingJoin.new(next_table, ::Arel::Nodes::On.new(condition)))
        end

        #: (untyped, untyped, untyped, untyped) -> untyped
        def self.match(scope, table, column, value)
          (scope.table == table) ? scope.where!(column => value) : scope.where!(table.name => {column => value})
        end

        # The relation that a scope's body starts from. Rails gives it a predicate builder of its own, which builds what the model's does.
        #: (untyped, untyped, untyped) -> untyped
        def self.blank(association, model, table)
          traits = Records::Traits.of(model)
          builder = traits.predicate_builder if MODELS.covers?(model)
          if Native.class_of(builder).equal?(::ActiveRecord::PredicateBuilder) && builder.__send__(:table).arel_table.equal?(table) &&
              Native.variable(builder, :@handlers).size == RAILS_HANDLERS
            Queries::Relations.blank(model, traits) || ::ActiveRecord::Relation.create(model)
          else
            ::ActiveRecord::Reflection::RuntimeReflection.new(association.reflection, association).build_scope(table)
          end
        end

        #: (untyped, untyped, untyped) -> untyped
        def self.run(body, relation, owner) = relation.instance_exec(owner, &body) || relation

        # `own` is for the association's own scope, and `head` for any scope on its target's table.
        #: (untyped, untyped, own: bool, head: bool) -> void
        def self.add(scope, item, own:, head:)
          return add_any(scope, item, own:, head:) unless nothing_to_merge?(item) && RELATION.covers?(scope)

          ours, theirs = Native.variable(scope, :@values), Native.variable(item, :@values)
          conditions = scope.where_clause
          # Merging nothing still drops repeated conditions.
          conditions = conditions.merge(::ActiveRecord::Relation::WhereClause.empty) if own && conditions.__send__(:predicates).size > 1
          ours[:includes] = (ours[:includes] || NOTHING) | (theirs[:includes] || NOTHING) if head
          ours[:unscope] ||= []
          scope.where_clause = conditions + item.where_clause
          ours[:order] = (theirs[:order] || NOTHING) | (ours[:order] || NOTHING)
        end

        #: (untyped) -> bool
        def self.nothing_to_merge?(item)
          ::ActiveRecord::Relation === item && RELATION.covers?(item) && !item.null_relation? &&
            !Native.variable(item, :@values).any? { |name, _| name != :where && name != :order && name != :includes }
        end

        #: (untyped, untyped, own: bool, head: bool) -> void
        def self.add_any(scope, item, own:, head:)
          if own
            scope.merge!(item.except(:where, :includes, :unscope, :order))
          elsif !item.references_values.empty?
            scope.merge!(item.only(:joins, :left_outer_joins))
            loaded = item.eager_load_values | item.includes_values
            scope.joins!(item.construct_join_dependency(loaded, ::Arel::Nodes::OuterJoin)) unless loaded.empty?
          end
          scope.includes_values |= item.includes_values if head
          scope.unscope!(*item.public_send(RailsVersion.unscope_values_reader))
          scope.where_clause += item.where_clause
          scope.order_values = item.order_values | scope.order_values
        end

        private_class_method :sql_of, :along_one, :along_chain, :primary_key, :match_owner, :join, :match, :blank, :run, :add, :nothing_to_merge?, :add_any
      end
    end
  end
end
