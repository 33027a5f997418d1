# frozen_string_literal: true

require_relative "schema_sql"

module Roundhouse
  module Reflection
    # Runs schema.rb against a recorder, in place of a database. Whatever declares no column or index is passed over.
    class SchemaScript < BasicObject
      class TableScript < BasicObject
        #: (Schema::Table) -> void
        def initialize(table)
          @table = table
        end

        #: (untyped, untyped, ?null: bool, ?array: bool, **untyped) -> void
        def column(name, type, null: true, array: false, **)
          @table.columns[name.to_s] = Schema::Column.new((type.to_sym unless array), null)
        end

        #: (untyped, **untyped) -> void
        def index(columns, **) = @table.indexed.merge(SchemaSql.leading(columns))

        alias_method :unique_constraint, :index

        #: (untyped, ?type: Symbol, **untyped) -> void
        def virtual(name, type: :virtual, **) = column(name, type, **)

        #: (untyped, **untyped) -> void
        def references(name, **)
          column("#{name}_id", :integer, **)
          index("#{name}_id")
        end

        #: (**untyped) -> void
        def timestamps(**) = %w[created_at updated_at].each { |name| column(name, :datetime, null: false, **) }

        #: (*untyped, **untyped) -> void
        def check_constraint(*, **) = nil

        alias_method :exclusion_constraint, :check_constraint

        #: (Symbol, *untyped, **untyped) -> void
        def method_missing(type, *names, **options) = names.each { |name| column(name, type, **options) } # standard:disable Style/MissingRespondToMissing
      end

      # The script names `ActiveRecord::Schema`, and finds this one first.
      #: (String, String) -> Hash[String, Schema::Table]
      def self.tables(text, path)
        tables = {}
        recorder = new(tables)
        schema = ::Module.new do
          define_singleton_method(:[]) { |_version| self }
          define_singleton_method(:define) { |*, **, &script| recorder.instance_eval(&script) }
        end
        ::Module.new { const_set(:ActiveRecord, ::Module.new { const_set(:Schema, schema) }) }.module_eval(text, path)
        tables
      end

      #: (Hash[String, Schema::Table]) -> void
      def initialize(tables)
        @tables = tables
      end

      #: (untyped, ?id: untyped, ?primary_key: untyped, **untyped) ?{ (TableScript) -> void } -> void
      def create_table(name, id: :integer, primary_key: "id", **, &block)
        table = TableScript.new(@tables[name.to_s] = Schema::Table.new({}, ::Set.new))
        type = (::Hash === id) ? id.fetch(:type, :integer) : id
        table.column(primary_key, (type == true) ? :integer : type, null: false) if id && !(::Array === primary_key)
        table.index(primary_key) if id
        block&.call(table)
      end

      #: (untyped, untyped, **untyped) -> void
      def add_index(name, columns, **) = @tables[name.to_s]&.indexed&.merge(SchemaSql.leading(columns))

      #: (*untyped, **untyped) -> void
      def method_missing(*, **) = nil # standard:disable Style/MissingRespondToMissing
    end
  end
end
