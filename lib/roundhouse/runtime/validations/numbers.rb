# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "../shared/table"

module Roundhouse
  module Runtime
    module Validations
      # `validates numericality:` for a number that passes. It is parsed once, where Rails parses it twice.
      module Numbers
        OWNER = "ActiveModel::Validations::NumericalityValidator"
        DECIMAL = /\A-?\d{1,15}(?:\.\d{1,15})?\z/ #: Regexp

        module Validator
          #: (untyped, untyped, untyped, ?precision: untyped, ?scale: untyped) -> untyped
          def validate_each(record, attr_name, value, precision: Float::DIG, scale: nil)
            checks = options.slice(*::ActiveModel::Validations::NumericalityValidator::RESERVED_OPTIONS) if VALIDATOR.covers?(self)
            return checks if checks && _roundhouse_passes?(checks, value, precision, scale)

            _roundhouse_stock_validate_each(record, attr_name, value, precision:, scale:)
          end

          # False for a limit that a method or a proc gives, and for any error, which Rails then finds again.
          #: (Hash[Symbol, untyped], untyped, untyped, untyped) -> bool
          def _roundhouse_passes?(checks, value, precision, scale)
            plain = Numbers.number?(value) || (Strings.ascii_match?(value, DECIMAL) && !checks[:only_numeric])
            return false unless plain

            number = parse_as_number(value, precision, scale)
            !checks.any? do |option, limit|
              case option
              when :only_numeric then false
              when :only_integer then limit && !(true.equal?(limit) && (Integer === value || (String === value && !value.include?("."))))
              when :odd then !number.to_i.odd?
              when :even then !number.to_i.even?
              when :in then !(Native.class_of(limit).equal?(Range) && number.in?(limit))
              when :greater_than, :greater_than_or_equal_to, :equal_to, :less_than, :less_than_or_equal_to, :other_than
                !(Numbers.number?(limit) && Numbers.holds?(number, option, parse_as_number(limit, precision, scale)))
              else true
              end
            end
          rescue ArgumentError, TypeError
            false
          end

          private

          #: (untyped, untyped, untyped) -> untyped
          def prepare_value_for_validation(value, record, attr_name)
            return _roundhouse_stock_prepare_value_for_validation(value, record, attr_name) unless Symbol === attr_name && PATH.active?
            return value if record_attribute_changed_in_place?(record, attr_name)

            from_user, as_given = READERS.fetch(attr_name) { [:"#{attr_name}_came_from_user?", :"#{attr_name}_before_type_cast"] }
            raw = if !record.respond_to?(from_user)
              record.public_send(as_given) if record.respond_to?(as_given)
            elsif record.public_send(from_user)
              record.public_send(as_given)
            elsif record.respond_to?(:read_attribute)
              record.read_attribute(attr_name)
            end
            raw || value
          end
        end

        PATH = Linker::FastPath.new(:number_validations) #: Linker::FastPath
        PATH.assumptions.loads "ActiveModel::Validations"
        PATH.replaces OWNER, with: Validator
        PATH.assumptions.tap do |assume|
          assume.reads OWNER, :RANGE_CHECKS, :NUMBER_CHECKS, :RESERVED_OPTIONS, :INTEGER_REGEX
          assume.reads "ActiveModel::Validations::Comparability", :COMPARE_CHECKS
          %w[Integer Float BigDecimal TrueClass FalseClass NilClass].each { |limit| assume.skips limit, :call }
        end

        VALIDATOR = PATH.guard({
          OWNER => %i[is_number? is_integer? is_hexadecimal_literal? allow_only_integer? option_as_number parse_as_number parse_float round],
          "ActiveModel::Validations::ResolveValue" => %i[resolve_value]
        }) #: Linker::Guard
        READERS = Table.new

        #: (untyped) -> bool
        def self.number?(value) = Integer === value || ((Float === value || ::BigDecimal === value) && value.finite?)

        #: (untyped, Symbol, untyped) -> bool
        def self.holds?(number, option, limit)
          case option
          when :greater_than then number > limit
          when :greater_than_or_equal_to then number >= limit
          when :less_than then number < limit
          when :less_than_or_equal_to then number <= limit
          when :equal_to then number == limit
          else number != limit
          end
        end
      end
    end
  end
end
