# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Validations
      # `validates length:` for a string that passes. Rails prepares the error's options whether or not there is one.
      module Lengths
        OWNER = "ActiveModel::Validations::LengthValidator"

        module Validator
          #: (untyped, untyped, untyped) -> untyped
          def validate_each(record, attribute, value)
            passes = Native.class_of(value).equal?(String) && VALIDATOR.covers?(self) && Lengths.fits?(value.length, options)
            passes ? ::ActiveModel::Validations::LengthValidator::CHECKS : _roundhouse_stock_validate_each(record, attribute, value)
          end
        end

        PATH = Linker::FastPath.new(:length_validations) #: Linker::FastPath
        PATH.assumptions.loads "ActiveModel::Validations"
        PATH.replaces OWNER, with: Validator
        PATH.assumptions.reads OWNER, :CHECKS
        PATH.assumptions.skips "Integer", :call

        VALIDATOR = PATH.guard({"ActiveModel::Validations::ResolveValue" => %i[resolve_value]}) #: Linker::Guard

        # False for a limit that a method or a proc gives.
        #: (Integer, Hash[Symbol, untyped]) -> bool
        def self.fits?(length, options)
          exact, least, most = options[:is], options[:minimum], options[:maximum]
          (!exact || length.equal?(exact)) && (!least || (Integer === least && length >= least)) && (!most || (Integer === most && length <= most))
        end
      end
    end
  end
end
