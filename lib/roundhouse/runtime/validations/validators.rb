# frozen_string_literal: true

require_relative "../../rails_version"

module Roundhouse
  module Runtime
    module Validations
      # What the straight code of a model's validations assumes of Rails' validators. Each validator is guarded each time it runs, so
      # one that is patched, or whose class overrides a step, is called as ever while the rest of the chain stays straight.
      module Validators
        MODEL = "ActiveModel::Validations"
        RECORD = "ActiveRecord::Validations"
        RESOLVING = {"#{MODEL}::ResolveValue" => %i[resolve_value]}.freeze #: Hash[String, Array[Symbol]]
        MEMBERSHIP = {**RESOLVING, "#{MODEL}::Clusivity" => %i[include? inclusion_method]}.freeze #: Hash[String, Array[Symbol]]

        PATH = Linker::FastPath.new(:validation_chains) #: Linker::FastPath
        PATH.assumptions.loads MODEL
        PATH.assumptions.tap do |assume|
          assume.replaces "#{MODEL}::ClassMethods", :predicate_for_validation_context
          assume.reads "#{MODEL}::LengthValidator", :CHECKS
          assume.reads "#{MODEL}::NumericalityValidator", :RANGE_CHECKS, :NUMBER_CHECKS, :RESERVED_OPTIONS, :INTEGER_REGEX
          assume.reads "#{MODEL}::Comparability", :COMPARE_CHECKS
          %w[Integer Float TrueClass FalseClass NilClass Regexp Array Range].each { |option| assume.skips option, :call }
          %w[String NilClass].each { |value| assume.skips value, :loaded? }
          assume.skips "NilClass", :length
        end

        # By the validator's class: its guard, and the `ValidatorSource` method that writes its test.
        KINDS = {} #: Hash[String, [Linker::Guard, Symbol]]

        # `helpers` are what its `validate_each` calls for a value that passes.
        #: (Symbol, Array[String], ?Hash[String, Array[Symbol]]) -> void
        def self.know(kind, classes, helpers = {})
          loop = (kind == :numericality) ? %i[validate] : %i[validate prepare_value_for_validation]
          KINDS[classes.fetch(0)] = [PATH.guard({"ActiveModel::EachValidator" => loop, **helpers}, chains: {validate_each: [*classes, "ActiveModel::EachValidator"], send: []}), kind]
        end
        private_class_method :know

        length = {**RESOLVING, "#{MODEL}::LengthValidator" => %i[skip_nil_check?]}
        number = {**RESOLVING, "#{MODEL}::NumericalityValidator" => %i[is_number? is_integer? allow_only_integer? option_as_number parse_as_number]}
        know :presence, ["#{MODEL}::PresenceValidator"]
        know :absence, ["#{MODEL}::AbsenceValidator"]
        know :length, ["#{MODEL}::LengthValidator"], length
        know :numericality, ["#{MODEL}::NumericalityValidator"], number
        know :comparison, ["#{MODEL}::ComparisonValidator"], RESOLVING
        know :format, ["#{MODEL}::FormatValidator"], RESOLVING
        know :inclusion, ["#{MODEL}::InclusionValidator"], MEMBERSHIP
        know :exclusion, ["#{MODEL}::ExclusionValidator"], MEMBERSHIP
        know :acceptance, ["#{MODEL}::AcceptanceValidator"], {"#{MODEL}::AcceptanceValidator" => %i[acceptable_option?]}
        know :confirmation, ["#{MODEL}::ConfirmationValidator"]
        if Object.const_defined?(:ActiveRecord)
          PATH.assumptions.loads RECORD
          know :column_presence, ["#{RECORD}::PresenceValidator", "#{MODEL}::PresenceValidator"]
          know :column_absence, ["#{RECORD}::AbsenceValidator", "#{MODEL}::AbsenceValidator"]
          know :length, ["#{RECORD}::LengthValidator", "#{MODEL}::LengthValidator"], length
          know :numericality, ["#{RECORD}::NumericalityValidator", "#{MODEL}::NumericalityValidator"],
            {**number, "#{RECORD}::NumericalityValidator" => %i[column_precision_for column_scale_for]}
          know :associated, ["#{RECORD}::AssociatedValidator"], {"#{RECORD}::AssociatedValidator" => %i[record_validation_context_for_association]}
          know :uniqueness, ["#{RECORD}::UniquenessValidator"],
            {"#{RECORD}::UniquenessValidator" => %i[find_finder_class_for map_enum_attribute validation_needed? resolve_attributes covered_by_unique_index?]}

          # A record that may be asked these twice, or not at all.
          PERSISTED = PATH.guard({
            "ActiveRecord::Persistence" => %i[persisted?], "ActiveModel::Dirty" => %i[attribute_changed?],
            "ActiveRecord::AttributeMethods::Read" => %i[read_attribute], RECORD => %i[custom_validation_context?]
          }) #: Linker::Guard
        end

        READER = (PATH.guard({MODEL => %i[read_attribute_for_validation]}) if RailsVersion.validation_reader_sends?) #: Linker::Guard?

        #: (untyped) -> [Linker::Guard, Symbol]?
        def self.kind_of(validator)
          KINDS.values_at(*validator.class.ancestors.grep(Class).map(&:name)).compact.first if defined?(::ActiveModel) && ::ActiveModel::EachValidator === validator
        end

        # The contexts, if this is the condition that Rails made for `on:`.
        #: (untyped) -> Array[untyped]?
        def self.contexts_of(test)
          ::ActiveModel::Validations::ClassMethods.class_variable_get(:@@predicates_for_validation_contexts).key(test) if Proc === test && PATH.linked?
        end
      end
    end
  end
end
