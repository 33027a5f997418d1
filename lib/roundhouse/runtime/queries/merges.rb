# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Queries
      # `merge` of one relation into another. It takes Rails' steps in Rails' order, but only for the values that are there.
      module Merges
        # In the order of `Merger::NORMAL_VALUES`, with the method that merges each.
        APPLIED = %i[eager_load group references unscope optimizer_hints annotate with limit offset readonly strict_loading distinct
          skip_query_cache].to_h { |name| [name, :"#{name}!"] }.freeze
        # Joined to the receiver's as they are, if both relations have one model.
        UNITED = %i[preload includes joins left_outer_joins].freeze
        # A bit for each of those, and for `select`.
        BITS = [*APPLIED.keys, *UNITED, :select].each_with_index.to_h { |name, index| [name, 1 << index] }.freeze #: Hash[Symbol, Integer]
        NAMES = BITS.keys.freeze #: Array[Symbol]
        ALL_APPLIED = (1 << APPLIED.size) - 1 #: Integer
        NOTHING = [].freeze

        module SpawnMethods
          #: (untyped, *untyped) -> untyped
          def merge!(other, *rest)
            if ::ActiveRecord::Relation === other && !@loaded && !@arel && !@values[:having] && RELATION.covers?(self) && RELATION.covers?(other) &&
                !Native.variable(other, :@none) && !Native.same?(self, other)
              theirs = Native.variable(other, :@values)
              steps = Merges.steps(theirs, @model || @klass, other)
            end
            return _roundhouse_stock_merge!(other, *rest) unless steps

            original = clone if PATH.verifying?
            Merges.merge(self, @values, theirs, steps)
            @values = PATH.verified(@values) { original.merge!(other).values } if original
            self
          end
        end

        PATH = Linker::FastPath.new(:merges) #: Linker::FastPath
        PATH.replaces "ActiveRecord::SpawnMethods", with: SpawnMethods
        PATH.assumptions.tap do |assume|
          assume.skips "ActiveRecord::Relation::Merger", :initialize, :merge, :merge_select_values, :merge_multi_values, :merge_single_values,
            :merge_clauses, :merge_preloads, :merge_joins, :merge_outer_joins, :replace_from_clause?
          assume.reads "ActiveRecord::Relation::Merger", :NORMAL_VALUES
          assume.expects("Active Record merges its usual values") do
            ::ActiveRecord::Relation::Merger::NORMAL_VALUES - [:extending] == APPLIED.keys
          end
          assume.skips "ActiveRecord::Relation::WhereClause", :merge, :empty?, :except_predicates, :extract_attributes, :each_attributes,
            :extract_attribute
          assume.skips "Arel.", :fetch_attribute
          %w[Equality NotEqual HomogeneousIn BoundSqlLiteral SqlLiteral].each { |name| assume.skips "Arel::Nodes::#{name}", :fetch_attribute }
        end

        RELATION = PATH.guard({
          "ActiveRecord::Relation" => [RailsVersion.relation_model, :values],
          "ActiveRecord::QueryMethods" => [
            *%i[select preload includes joins left_outer_joins].flat_map { |name| [:"#{name}_values", :"#{name}_values="] },
            :null_relation?, :extensions, :order_values, :reordering_value, :lock_value, :create_with_value, :from_clause, :having_clause, :where_clause, :where_clause=, :assert_modifiable!
          ]
        }) #: Linker::Guard

        # Which values there are to merge, as bits. Nil if one of them needs Rails.
        #: (Hash[Symbol, untyped], untyped, untyped) -> Integer?
        def self.steps(values, model, other)
          steps = 0
          refused = values.any? do |name, value|
            case name
            when :where, :order, :reordering then false
            when :extending then !value.empty?
            else
              bit = BITS[name]
              steps |= bit if bit && !(Array === value && value.empty?)
              bit.nil?
            end
          end
          steps if !refused && (steps <= ALL_APPLIED || Native.same?(model, other.model))
        end

        #: (untyped, Hash[Symbol, untyped], Hash[Symbol, untyped], Integer) -> void
        def self.merge(relation, ours, theirs, steps)
          apply(relation, theirs, steps & ALL_APPLIED)
          unite(ours, theirs, :select) if steps > ALL_APPLIED
          orders = theirs[:order] || NOTHING
          if theirs[:reordering]
            relation.reorder!(*orders)
          elsif orders.any?
            relation.order!(*orders)
          end
          merge_conditions(ours, ours[:where], theirs[:where])
          UNITED.each { |name| unite(ours, theirs, name) } if steps > ALL_APPLIED
        end

        #: (untyped, Hash[Symbol, untyped], Integer) -> void
        def self.apply(relation, theirs, bits)
          while bits != 0
            lowest = bits & -bits
            bits -= lowest
            name = NAMES[lowest.bit_length - 1]
            value = theirs[name]
            relation.public_send(APPLIED[name], *value) if false.equal?(value) || !value.blank?
          end
        end

        #: (Hash[Symbol, untyped], Hash[Symbol, untyped], Symbol) -> void
        def self.unite(ours, theirs, name)
          added = theirs[name]
          ours[name] = (ours[name] || NOTHING) | added unless added.nil? || added.empty?
        end

        #: (Hash[Symbol, untyped], untyped, untyped) -> void
        def self.merge_conditions(ours, left, right)
          old = left ? left.__send__(:predicates) : NOTHING
          new = right ? right.__send__(:predicates) : NOTHING
          return if new.empty? && old.size < 2

          ours[:where] = apart?(old, new) ? ::ActiveRecord::Relation::WhereClause.new(old | new) : left.merge(right)
        end

        # Whether it is certain that no new predicate replaces an old one on the same column.
        #: (Array[untyped], Array[untyped]) -> bool
        def self.apart?(old, new)
          old.empty? || new.all? do |added|
            name = column_of(added)
            name.nil? || (name && old.all? { |kept| (other = column_of(kept)) != false && other != name })
          end
        end

        # Nil for SQL text, which Rails never replaces. False where only Rails can say.
        #: (untyped) -> (String | false | nil)
        def self.column_of(node)
          kind = Native.class_of(node)
          if kind.equal?(::Arel::Nodes::Equality) || kind.equal?(::Arel::Nodes::HomogeneousIn) || kind.equal?(::Arel::Nodes::NotEqual)
            ::Arel::Attributes::Attribute === (column = node.left) && column.name
          elsif !(kind.equal?(::Arel::Nodes::BoundSqlLiteral) || kind.equal?(::Arel::Nodes::SqlLiteral))
            false
          end
        end

        private_class_method :apply, :unite, :merge_conditions, :apart?, :column_of
      end
    end
  end
end
