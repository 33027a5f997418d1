# frozen_string_literal: true

require_relative "framework"
require_relative "schema"

module Roundhouse
  module Reflection
    # A model's attributes, associations and scopes. Nothing here connects, so nothing may ask a model for its columns.
    module Models
      TYPES = {
        "::String" => %i[string text citext uuid binary], "::Integer" => %i[integer bigint serial bigserial primary_key], "::Float" => %i[float],
        "::BigDecimal" => %i[decimal], "bool" => %i[boolean], "::Date" => %i[date], "::ActiveSupport::TimeWithZone" => %i[datetime timestamp timestamptz]
      }.flat_map { |rbs, types| types.product([rbs]) }.to_h.freeze #: Hash[Symbol, String]

      #: () -> Array[untyped]
      def self.all = Object.const_defined?(:ActiveRecord) ? ::ActiveRecord::Base.descendants.select { |model| concrete?(model) } : []

      #: (untyped) -> bool
      def self.concrete?(model) = model < ::ActiveRecord::Base && !model.abstract_class? && !model.name.nil?

      #: (untyped, Schema) -> Hash[Symbol, untyped]
      def self.describe(model, schema)
        table = schema.table_of(model)
        scoped = default_scope?(model)
        {
          attributes: attributes(model, table), has_schema: !table.nil?, has_default_scope: scoped,
          # A default scope may bring in a gem's `where`, which takes the names of translated attributes.
          other_keys: [*model.reflect_on_all_aggregations.map(&:name), *(model.instance_methods - ::ActiveRecord::Base.instance_methods if scoped)],
          associations: model.reflect_on_all_associations.to_h { |association| [association.name, association(association, table)] },
          scopes: model.singleton_methods.select { |name| model.method(name).source_location&.first&.end_with?("/active_record/scoping/named.rb") } -
            ::ActiveRecord::Base.methods,
          partial: (model._to_partial_path if Framework.rails?(model.instance_method(:to_partial_path))),
          new_override: Runtime::Parameters::TypedWrites.obstacle_in(model)&.to_h
        }
      end

      #: (untyped) -> bool
      def self.default_scope?(model) = model.default_scopes.any? || model.respond_to?(:default_scope)

      #: (untyped, Schema::Table?) -> Hash[String, String]
      def self.attributes(model, table)
        types = (table&.columns || {}).transform_values { |column| TYPES[column.type]&.then { |rbs| column.null ? "#{rbs}?" : rbs } || "untyped" }
        declared(model).each { |name| types[name] = "untyped" }
        model.defined_enums.each_key { |name| types[name] = "::String?" }
        types.merge(model.attribute_aliases.transform_values { |name| types.fetch(name, "untyped") })
      end

      # By `attribute`, `serialize`, `encrypts` and their kin.
      #: (untyped) -> Array[String]
      def self.declared(model)
        changes = model.ancestors.grep(Class).flat_map { |klass| klass.instance_variable_get(:@pending_attribute_modifications).to_a }
        changes.flat_map { |change| change.try(:names) || change.try(:name) || [] }.map(&:to_s)
      end

      #: (untyped, Schema::Table?) -> Hash[Symbol, untyped]
      def self.association(association, table)
        target = association.klass unless association.polymorphic?
        required = association.belongs_to? && table&.columns&.[](association.foreign_key)&.null == false
        {class: target&.name, is_collection: association.collection?, is_optional: !required, through: association.options[:through]}
      rescue NameError, ArgumentError, ::ActiveRecord::ActiveRecordError
        {is_collection: association.collection?} # Its class cannot be found.
      end

      private_class_method :attributes, :declared, :association
    end
  end
end
