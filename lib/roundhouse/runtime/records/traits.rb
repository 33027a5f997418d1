# frozen_string_literal: true

require_relative "../../rails_version"

module Roundhouse
  module Runtime
    module Records
      # Answers what other paths ask of a model, under the model's own names. Every model has a class of its own, so Ruby must search
      # for each method that is called on one. Traits all have one class.
      #
      # Settings are kept until any model's is assigned. What Rails works out and keeps in the model is read from there each time.
      class Traits
        # @rbs @model: untyped
        # @rbs @name: String?

        BASE = "ActiveRecord::Base."
        SETTINGS = %i[_reflections aggregate_reflections attribute_aliases default_scope_override default_scopes
          enumerate_columns_in_select_statements inheritance_column strict_loading_by_default strict_loading_mode].freeze
        WRITERS = SETTINGS.map { |name| :"#{name}=" }.freeze #: Array[Symbol]
        # Any other name may yet change.
        CONSTANT = /\A[A-Z]\w*(::\w+)*\z/

        module Writers
          WRITERS.each do |name|
            writer = (name == :inheritance_column=) ? :_inheritance_column= : name
            stock = :"_roundhouse_stock_#{writer}"
            define_method(writer) do |value|
              model = self #: untyped
              model.__send__(stock, value)
            ensure
              Traits.forget
            end
          end
        end

        PATH = Linker::FastPath.new(:model_traits) #: Linker::FastPath
        PATH.on_change do
          @aliasing = {}.compare_by_identity
          forget
        end
        if RailsVersion.one_writer_for_each_setting?
          PATH.replaces BASE, with: Writers
          PATH.assumptions.skips "ActiveSupport::ClassAttribute.", :redefine
          MODEL = PATH.guard({
            BASE => SETTINGS + Writers.instance_methods(false),
            "Module" => %i[name],
            "ActiveModel::AttributeRegistration::ClassMethods" => %i[attribute_types],
            "ActiveRecord::AttributeMethods::ClassMethods" => %i[define_attribute_methods],
            "ActiveRecord::AttributeMethods::PrimaryKey::ClassMethods" => %i[primary_key composite_primary_key?],
            "ActiveRecord::Core::ClassMethods" => %i[arel_table predicate_builder],
            "ActiveRecord::Delegation::DelegateCache" => %i[relation_delegate_class],
            "ActiveRecord::Inheritance::ClassMethods" => %i[abstract_class? base_class finder_needs_type_condition?],
            "ActiveRecord::ModelSchema::ClassMethods" => %i[attributes_builder columns_hash],
            "ActiveRecord::Persistence::ClassMethods" => %i[has_query_constraints?],
            "ActiveRecord::Reflection::ClassMethods" => %i[_reflect_on_association]
          }) #: Linker::Guard
        end

        # The model itself, if it overrides any of these methods.
        #: (untyped) -> untyped
        def self.of(model) = @by_model[model] || learn(model)

        #: () -> void
        def self.forget
          @by_model = {}.compare_by_identity
        end

        # Judging a model starts to watch its classes, which is better done before the server forks.
        #: () -> void
        def self.prepare
          ::ActiveRecord::Base.descendants.each { |model| of(model) } unless ::ActiveRecord.autoload?(:Base)
        end

        #: (untyped) -> untyped
        def self.learn(model)
          # Taken first: if a setting is assigned meanwhile, these traits go into a discarded table.
          by_model = @by_model
          return model unless PATH.active? && by_model.size < Linker::Guard::LIMIT

          plain = RailsVersion.one_writer_for_each_setting? && MODEL.covers?(model) && !aliases_writer?(model)
          by_model[model] = plain ? new(model) : model
        end

        # An alias that was made before link keeps Rails' own writer, so an assignment through it would go unseen.
        #: (untyped) -> bool
        def self.aliases_writer?(model)
          return false if model.equal?(::Object)

          @aliasing.fetch(model) do
            own = model.singleton_class
            others = (own.instance_methods(false) + own.private_instance_methods(false) - WRITERS).grep_v(/\A_roundhouse_/)
            @aliasing[model] = others.any? { |name| WRITERS.include?(own.instance_method(name).original_name) } || aliases_writer?(model.superclass)
          end
        end
        private_class_method :learn, :aliases_writer?

        attr_reader :_reflections #: Hash[Symbol, untyped]
        attr_reader :aggregate_reflections #: Hash[Symbol, untyped]
        attr_reader :attribute_aliases #: Hash[String, String]
        attr_reader :default_scope_override #: bool?
        attr_reader :default_scopes #: Array[untyped]
        attr_reader :enumerate_columns_in_select_statements #: untyped
        attr_reader :inheritance_column #: String?
        attr_reader :strict_loading_by_default #: untyped
        attr_reader :strict_loading_mode #: untyped

        #: (untyped) -> void
        def initialize(model)
          @model = model
          @name = (model.name if CONSTANT.match?(model.name))
          SETTINGS.each { |name| instance_variable_set(:"@#{name}", model.public_send(name)) }
        end

        #: () -> String?
        def name = @name || @model.name

        #: (untyped) -> untyped
        def _reflect_on_association(name) = @_reflections[name.to_sym]

        #: () -> bool
        def abstract_class? = true.equal?(Native.variable(@model, :@abstract_class))

        #: () -> untyped
        def base_class = Native.variable(@model, :@base_class)

        #: () -> untyped
        def has_query_constraints? = Native.variable(@model, :@has_query_constraints)

        #: (Class) -> untyped
        def relation_delegate_class(kind) = Native.variable(@model, :@relation_delegate_cache)[kind]

        #: () -> untyped
        def arel_table = Native.variable(@model, :@arel_table) || @model.arel_table

        #: () -> untyped
        def predicate_builder = Native.variable(@model, :@predicate_builder) || @model.predicate_builder

        #: () -> Hash[String, untyped]
        def attribute_types = Native.variable(@model, :@attribute_types) || @model.attribute_types

        #: () -> untyped
        def attributes_builder = Native.variable(@model, :@attributes_builder) || @model.attributes_builder

        #: () -> Hash[String, untyped]
        def columns_hash = Native.variable(@model, :@columns_hash) || @model.columns_hash

        #: () -> bool
        def define_attribute_methods = Native.variable(@model, :@attribute_methods_generated) ? false : @model.define_attribute_methods

        #: () -> bool
        def finder_needs_type_condition? = !:false.equal?(Native.variable(@model, :@finder_needs_type_condition)) && @model.finder_needs_type_condition? # standard:disable Lint/BooleanSymbol

        #: () -> untyped
        def primary_key
          key = Native.variable(@model, :@primary_key)
          (String === key) ? key : @model.primary_key
        end

        forget
      end
    end
  end
end
