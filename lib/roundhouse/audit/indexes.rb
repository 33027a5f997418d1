# frozen_string_literal: true

require_relative "../reflection/models"

module Roundhouse
  module Audit
    # Finds a static query that picks rows out by value, where no index starts with any column that it names.
    module Indexes
      CONDITIONS = %w[where find_by find_by! exists?].freeze #: Array[String]
      # With any other step, such as a scope or a join, the database may have another way in.
      NEUTRAL = %w[any? count each empty? first first! ids last limit map none? pick pluck select size sole sum take take! to_a includes preload].freeze #: Array[String]

      # The columns of its conditions, if none is indexed.
      #: (Hash[String, untyped], Reflection::Schema) -> Array[String]?
      def self.lacking(query, schema)
        model = Object.const_get(query["model"])
        table = schema.table_of(model)
        conditions = conditions(query["steps"].reject { |step| NEUTRAL.include?(step["name"]) })
        return unless table && conditions && model.base_class? && !Reflection::Models.default_scope?(model)

        columns = conditions.transform_keys { |name| model.attribute_aliases.fetch(name, name) }
        return unless columns.keys.all? { |name| table.columns.key?(name) && !table.indexed.include?(name) }

        # An index would not pay for a flag or a state.
        columns.keys if columns.any? { |name, value| value["type"] == "hole" && table.columns[name].type != :boolean && !model.defined_enums.key?(name) }
      end

      #: (Array[Hash[String, untyped]]) -> Hash[String, untyped]?
      def self.conditions(steps)
        return unless steps.all? { |step| CONDITIONS.include?(step["name"]) && step["arguments"].all? { |argument| argument["type"] == "hash" } }

        steps.flat_map { |step| step["arguments"] }.flat_map { |hash| hash["value"] }.to_h { |key, value| [key["value"].to_s, value] }
      end

      private_class_method :conditions
    end
  end
end
