# frozen_string_literal: true

module Roundhouse
  module Runtime
    # A validation helper that is given no options becomes its check on each column. Sequel merges and tests six options for each.
    module SequelValidations
      HELPERS = "Sequel::Plugins::ValidationHelpers"

      module Checking
        private

        #: (Symbol, untyped, untyped) { (untyped, untyped, untyped) -> untyped } -> untyped
        def validatable_attributes_for_type(type, columns, opts, &)
          defaults = ::Sequel::Plugins::ValidationHelpers::DEFAULT_OPTIONS[type] if opts.instance_of?(Hash) && opts.empty? && RECORD.covers?(self)
          return _roundhouse_stock_validatable_attributes_for_type(type, columns, opts, &) unless defaults

          Array(columns).each do |column|
            message = yield(column, get_column_value(column), defaults[:message])
            errors.add(column, message) if message
          end
        end
      end

      PATH = Linker::FastPath.new(:sequel_validations) #: Linker::FastPath
      PATH.replaces "#{HELPERS}::InstanceMethods", with: Checking
      PATH.assumptions.reads HELPERS, :DEFAULT_OPTIONS
      PATH.assumptions.expects("the default options of Sequel's validations are messages alone") do
        defaults = ::Sequel::Plugins::ValidationHelpers::DEFAULT_OPTIONS
        defaults.each_value.all? { |options| options.frozen? && (options.keys - %i[message nil_message]).empty? }
      end
      RECORD = PATH.guard({"#{HELPERS}::InstanceMethods" => %i[default_validation_helpers_options validatable_attributes]}) #: Linker::Guard
    end
  end
end
