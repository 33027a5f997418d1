# frozen_string_literal: true

module Roundhouse
  module Reflection
    # A Sequel model's columns and associations, from Sequel's own schema cache.
    module SequelModels
      TYPES = {
        string: "::String", integer: "::Integer", float: "::Float", decimal: "::BigDecimal", boolean: "bool", date: "::Date", datetime: "::Time"
      }.freeze #: Hash[Symbol, String]

      #: () -> Array[untyped]
      def self.all
        return [] unless defined?(::Sequel::Model)

        ObjectSpace.each_object(::Sequel::Model.singleton_class).select do |model|
          !model.singleton_class? && model.name&.match?(Classes::PLAIN_NAME) && model.instance_variable_get(:@dataset)
        end
      end

      #: (untyped) -> Hash[Symbol, untyped]
      def self.describe(model)
        columns = model.db_schema
        {
          is_sequel: true, is_dataset_only: model.simple_table.nil?, has_schema: columns.any?,
          attributes: columns.transform_values { |column| TYPES[column[:type]]&.then { |rbs| nullable?(column) ? "#{rbs}?" : rbs } || "untyped" },
          associations: (model.respond_to?(:association_reflections) ? model.association_reflections : {}).transform_values { |found| association(found, columns) }
        }
      end

      # What keeps every model's datasets from plans.
      #: () -> Linker::Obstacle?
      def self.obstacle
        found = all.map { |model| Runtime::Datasets.obstacle_in(model.dataset.class) }
        found.first if found.all?
      end

      #: () -> Array[String]
      def self.warnings
        lacking = all.select { |model| model.simple_table && model.db_schema.empty? }.map(&:name).sort
        return [] if lacking.empty?

        ["the build opens no database, and Sequel's schema cache has no columns for #{lacking.join(", ")}, so they have no types. " \
          "Make one with `sequel -S db/schema.cache DATABASE_URL`, and load it before the models: " \
          "`DB.extension :schema_caching; DB.load_schema_cache \"db/schema.cache\"`"]
      end

      #: (untyped) -> bool
      def self.nullable?(column) = column[:allow_null] != false && !column[:primary_key]

      #: (untyped, untyped) -> Hash[Symbol, untyped]
      def self.association(reflection, columns)
        key = columns[reflection[:key]] if reflection[:type] == :many_to_one
        {class: reflection.associated_class.name, is_collection: reflection.returns_array?, is_optional: key.nil? || nullable?(key)}
      rescue NameError
        {is_collection: reflection.returns_array?} # Its class cannot be found.
      end

      private_class_method :nullable?, :association
    end
  end
end
