# frozen_string_literal: true

require_relative "../../rails_version"
require_relative "layouts"
require_relative "traits"

module Roundhouse
  module Runtime
    module Records
      # From a result to its records. What Rails works out from the columns of every result is looked up instead.
      #
      # A record and its attribute set are made by Rails' own methods, so nothing in them depends on this path.
      module Loading
        module Querying
          #: (untyped) ?{ (untyped) -> void } -> Array[untyped]
          def _load_from_sql(result_set, &block)
            # Nil until Rails has loaded the schema, which it must do at its own moment.
            types = @attribute_types
            return _roundhouse_stock__load_from_sql(result_set, &block) unless types && Loading.serves?(self, result_set)

            indexes = Loading.indexes(types, result_set) if Loading.dumps_values?(self)
            other_types = indexes ? NO_TYPES : Loading.other_types(types, result_set)
            traits = Traits.of(self)
            payload = {record_count: result_set.length, class_name: traits.name}
            ::ActiveSupport::Notifications.instrumenter.instrument("instantiation.active_record", payload) do
              rows = Loading.rows(result_set, indexes)
              column = traits.inheritance_column
              if indexes ? indexes.key?(column) : result_set.includes_column?(column)
                _roundhouse_load_by_type(result_set, rows, column, other_types, &block)
              else
                rows.map! { |row| allocate.init_with_attributes(traits.attributes_builder.build_from_database(row, other_types), &block) }
              end
            end
          end

          private

          # From the first subclass that has its own way with Marshal, the rows and types are the result's own.
          #: (untyped, Array[untyped], String, Hash[untyped, untyped]) ?{ (untyped) -> void } -> Array[untyped]
          def _roundhouse_load_by_type(result, rows, column, other_types, &block)
            classes = {} if rows.size > 1 && CLASS_BY_TYPE.covers?(self)
            own_rows = nil #: Array[untyped]?
            index = -1
            rows.map! do |row|
              index += 1
              unless (model = classes && classes[row[column]])
                model = discriminate_class_for_record(row)
                classes[row[column]] = model if classes
                own_rows, other_types = Loading.rows(result, nil), Loading.other_types(attribute_types, result) unless own_rows || Loading.dumps_values?(model)
              end
              instantiate_instance_of(model, own_rows ? own_rows[index] : row, other_types, &block)
            end
          end
        end

        NO_TYPES = {}.freeze #: Hash[String, untyped]

        PATH = Linker::FastPath.new(:records) #: Linker::FastPath
        PATH.replaces "ActiveRecord::Querying", with: Querying
        PATH.on_change do
          Layouts.forget
          @indexed = RailsVersion.indexed_rows?
        end
        PATH.assumptions.tap do |assume|
          assume.skips "ActiveRecord::Result", :column_types, :column_indexes, :indexed_rows, :includes_column?, :each
          assume.skips "ActiveRecord::Persistence::ClassMethods", :discriminate_class_for_record
          # Where the result's types are used. These look them up by name alone.
          assume.skips "ActiveModel::AttributeSet::Builder", :build_from_database
          assume.skips "ActiveModel::LazyAttributeSet", :initialize, :fetch_value, :default_attribute
          assume.expects("a row is made from its columns' indexes and its values") do
            !RailsVersion.indexed_rows? || ::ActiveRecord::Result::IndexedRow.new({"a" => 1}, [2, 3]).to_h == {"a" => 3}
          end
        end

        # An override of any of these would be handed the result's types, or would choose others.
        MODEL = PATH.guard({
          "ActiveRecord::Persistence::ClassMethods" => %i[instantiate instantiate_instance_of],
          "ActiveRecord::ModelSchema::ClassMethods" => %i[attributes_builder],
          "ActiveModel::AttributeRegistration::ClassMethods" => %i[attribute_types]
        }) #: Linker::Guard
        # A row's class then follows from its type alone.
        CLASS_BY_TYPE = PATH.guard({
          "ActiveRecord::Inheritance::ClassMethods" => %i[discriminate_class_for_record using_single_table_inheritance? find_sti_class sti_class_for compute_type]
        }) #: Linker::Guard
        # `marshal_dump` is an alias, which Rails makes when the format is set.
        DUMP = PATH.guard({"ActiveRecord::Marshalling::Methods" => %i[marshal_dump]}, generated: %i[marshal_dump]) #: Linker::Guard

        #: (untyped, untyped) -> bool
        def self.serves?(model, result) = Native.class_of(result).equal?(::ActiveRecord::Result) && !result.empty? && MODEL.covers?(model)

        # Whether Marshal writes only a record's values. Its older format writes all that a record holds, and so may a model's own `marshal_dump`.
        #: (untyped) -> bool
        def self.dumps_values?(model) = ::ActiveRecord::Marshalling.format_version >= 7 && DUMP.covers_class?(model)

        # Nil where records must hold the result's own types, for columns that are no attributes.
        #: (Hash[String, untyped], untyped) -> Hash[String, Integer]?
        def self.indexes(types, result) = PATH.verified(Layouts.indexes(types, result.columns)) { result.column_indexes }

        #: (Hash[String, untyped], untyped) -> Hash[untyped, untyped]
        def self.other_types(types, result)
          all = result.column_types
          all.empty? ? all : all.reject { |name, _| types.key?(name) }
        end

        # A new array, for the caller to fill with records.
        #: (untyped, Hash[String, Integer]?) -> Array[untyped]
        def self.rows(result, indexes)
          return result.to_a.dup unless @indexed
          return result.indexed_rows.dup unless indexes

          result.rows.map { |row| ::ActiveRecord::Result::IndexedRow.new(indexes, row) }
        end
      end
    end
  end
end
