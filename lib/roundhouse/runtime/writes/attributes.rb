# frozen_string_literal: true

require_relative "../records/timestamps"
require_relative "../shared/strings"

module Roundhouse
  module Runtime
    module Writes
      autoload :AttributeClasses, File.expand_path("attribute_classes", __dir__.to_s)

      # One attribute's dirty state. A save asks for it three times, and each time Rails deserializes the stored value again.
      # The assigned value is cast when Rails would cast it, and any type but Rails' own for strings and times is asked.
      module Attributes
        ATTRIBUTE = "ActiveModel::Attribute"
        FROM_DATABASE = "Roundhouse::Runtime::Writes::AttributeClasses::FromDatabase"
        FROM_USER = "Roundhouse::Runtime::Writes::AttributeClasses::FromUser"
        CONVERSION = Records::Timestamps::CONVERSION
        STORED_TIME = /\A\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(?:\.\d{6})?\z/ #: Regexp
        FRACTION = "2026-01-02 03:04:05.".size

        module Attribute
          #: () -> untyped
          def changed?
            original = @original_attribute
            if original && GIVEN.covers?(self) && STORED.covers?(original)
              _roundhouse_differs?(original.value_before_type_cast, original.type)
            elsif !original && STORED.covers?(self)
              defined?(@value) && @type.changed_in_place?(@value_before_type_cast, @value)
            else
              _roundhouse_stock_changed?
            end
          end

          #: (untyped, untyped) -> untyped
          def _roundhouse_differs?(stored, stored_type)
            type = @type
            if type.equal?(stored_type)
              if TEXT.covers?(type) && (nil.equal?(stored) || Native.class_of(stored).equal?(String))
                return stored != value || type.changed_in_place?(stored, @value)
              elsif Attributes.zoned?(type) && Attributes.other_moment?(stored, value)
                return PATH.verified(true) { _roundhouse_stock_changed? }
              end
            end
            type.changed?(stored_type.deserialize(stored), value, @value_before_type_cast) || type.changed_in_place?(stored, @value)
          end

          # What `forgetting_assignment` returns.
          #: () -> untyped
          def _roundhouse_saved
            stored = !@original_attribute && STORED.covers?(self)
            return forgetting_assignment unless stored || GIVEN.covers?(self)

            untouched = stored && !defined?(@value_for_database) && !(defined?(@value) && @type.changed_in_place?(@value_before_type_cast, @value))
            AttributeClasses::FromDatabase.new(@name, untouched ? @value_before_type_cast : value_for_database, @type, nil, nil)
          end
        end

        module FromUser
          private

          #: () -> untyped
          def _value_for_database
            return value if TEXT.covers?(@type)

            # A converter is a delegator, so it never passes for the type that may skip a second cast.
            Attributes.zoned?(@type) ? @type.serialize(value) : _roundhouse_stock__value_for_database
          end
        end

        PATH = Linker::FastPath.new(:attribute_changes) #: Linker::FastPath
        PATH.replaces ATTRIBUTE, with: Attribute
        PATH.replaces FROM_USER, with: FromUser
        PATH.assumptions.include(Records::Timestamps::PATH.assumptions)
        PATH.assumptions.tap do |assume|
          [FROM_DATABASE, FROM_USER].each { |kind| assume.skips "#{kind}.", :from_database }
          assume.skips "ActiveModel::Type::SerializeCastValue.", :serialize
          assume.skips "ActiveSupport::TimeWithZone", :<=>, :==, :!=
          assume.skips "Time", :<=>
          delegated = %i[changed? itself_if_serialize_cast_value_compatible]
          assume.expects("a time zone converter leaves #{delegated.join(" and ")} to its column's type", watching: {CONVERSION => delegated}) do
            converter = Linker::Definition.resolve(CONVERSION) #: untyped
            delegated.all? { |name| converter.instance_method(name).owner.equal?(converter.superclass) }
          end
        end

        SKIPPED = %i[
          name type value_before_type_cast value original_attribute assigned? original_value original_value_for_database has_been_read?
          changed_from_assignment? changed_in_place? with_value_from_database
        ].freeze #: Array[Symbol]
        STORED = PATH.guard({ATTRIBUTE => SKIPPED, FROM_DATABASE => %i[type_cast _original_value_for_database]},
          chains: {forgetting_assignment: [FROM_DATABASE, ATTRIBUTE]}) #: Linker::Guard
        GIVEN = PATH.guard({ATTRIBUTE => [*SKIPPED, :forgetting_assignment], FROM_USER => %i[type_cast]}) #: Linker::Guard

        TEXT = PATH.guard({
          "ActiveModel::Type::Value" => %i[deserialize cast changed?],
          "ActiveModel::Type::String" => %i[cast_value],
          "ActiveModel::Type::ImmutableString" => %i[serialize serialize_cast_value],
          "ActiveModel::Type::SerializeCastValue" => %i[itself_if_serialize_cast_value_compatible]
        }) #: Linker::Guard
        CONVERTER = PATH.guard({CONVERSION => %i[deserialize convert_time_to_time_zone]}) #: Linker::Guard
        DATETIME = PATH.guard({
          "ActiveModel::Type::Value" => %i[deserialize changed?],
          "ActiveModel::Type::DateTime" => %i[cast_value type fallback_string_to_time],
          "ActiveModel::Type::Helpers::TimeValue" => %i[fast_string_to_time apply_seconds_precision]
        }, chains: {cast: %w[ActiveModel::Type::Helpers::AcceptsMultiparameterTime::InstanceMethods ActiveModel::Type::Value]}) #: Linker::Guard

        #: (untyped) -> bool
        def self.zoned?(type)
          Native.class_of(type).equal?(::ActiveRecord::AttributeMethods::TimeZoneConversion::TimeZoneConverter) && CONVERTER.covers?(type) && DATETIME.covers?(type.__getobj__)
        end

        # True only where that is plain without parsing. No zone changes the fraction of a second.
        #: (untyped, untyped) -> bool
        def self.other_moment?(stored, time)
          return false unless Native.class_of(time).equal?(::ActiveSupport::TimeWithZone)
          return stored.to_i != time.to_i if Native.class_of(stored).equal?(::Time)

          nil.equal?(stored) || (Strings.ascii_match?(stored, STORED_TIME) && stored.byteslice(FRACTION, 6).to_i != time.usec)
        end
      end
    end
  end
end
