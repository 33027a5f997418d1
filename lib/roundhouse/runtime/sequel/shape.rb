# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Datasets
      # A dataset's options with its integers and strings taken out. Two datasets of one class and shape have the same SQL around those.
      class Shape
        OPERATORS = %i[= != < > <= >= AND OR NOT IS IN LIKE].push(:"IS NOT", :"NOT IN", :"NOT LIKE").to_h { |name| [name, true] }.freeze #: Hash[Symbol, bool]
        # Options that bear on the SQL, and those that never do. Any other keeps the dataset from a plan.
        OPTIONS = {
          from: :written, select: :written, where: :written, order: :written, limit: :written, offset: :written, distinct: :written, server: :written,
          model: :unwritten, row_proc: :unwritten, eager: :unwritten, association_reflection: :unwritten, model_object: :unwritten
        }.freeze #: Hash[Symbol, Symbol]
        LONGEST = 256

        attr_reader :key #: Array[untyped]
        attr_reader :values #: Array[untyped]

        # Nil for a dataset that has anything else in it.
        #: (untyped) -> Shape?
        def self.of(dataset) = new(dataset.db).then { |shape| shape if shape.read(dataset.opts) }

        # The options again, with the block's placeholders for the values, in the same order.
        #: (Hash[Symbol, untyped]) { () -> untyped } -> Hash[Symbol, untyped]
        def self.with_holes(options, &) = options.to_h { |name, value| [name, (OPTIONS[name] == :written) ? holed(value, &) : value] }

        #: (untyped) { () -> untyped } -> untyped
        def self.holed(node, &)
          case node
          when Integer, String then yield
          when Array then node.map { |item| holed(item, &) }
          when ::Sequel::SQL::BooleanExpression then node.class.new(node.op, *holed(node.args, &))
          else node
          end
        end

        private_class_method :holed

        # Databases share a class of dataset, but not their escaping, or how they write a boolean.
        #: (untyped) -> void
        def initialize(database)
          @key = [database, database.respond_to?(:integer_booleans) && database.integer_booleans]
          @values = []
        end

        #: (Hash[Symbol, untyped]) -> bool
        def read(options)
          options.each do |name, value|
            role = OPTIONS[name]
            return false if role.nil? || (role == :written && !(@key.push(name) && add(value)))
          end
          true
        end

        private

        # Subclasses, such as a literal string or a blob, are written in other ways.
        #: (untyped) -> untyped
        def add(node)
          kind = node.class
          return false if @key.size > LONGEST
          return @key << node if kind == Symbol || node.nil? || kind == TrueClass || kind == FalseClass
          return @key.push(kind) && @values << node if kind == Integer || kind == String
          return @key.push(node.size) && node.all? { |item| !(Array === item) && add(item) } if kind == Array

          add_expression(node, kind)
        end

        #: (untyped, Class) -> untyped
        def add_expression(node, kind)
          @key << kind
          if kind == ::Sequel::SQL::BooleanExpression
            OPERATORS[node.op] && @key.push(node.op, node.args.size) && node.args.all? { |argument| add(argument) }
          elsif kind == ::Sequel::SQL::OrderedExpression
            @key.push(node.descending, node.nulls) && !(Integer === node.expression || String === node.expression) && name?(node.expression)
          elsif kind == ::Sequel::SQL::QualifiedIdentifier
            name?(node.table) && name?(node.column)
          end
        end

        # Nothing inside it becomes a hole.
        #: (untyped) -> untyped
        def name?(node)
          return @key << node if Symbol === node
          return @key << -node if node.instance_of?(String)

          node.instance_of?(::Sequel::SQL::QualifiedIdentifier) && add_expression(node, node.class)
        end
      end
    end
  end
end
