# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Parameters
      # The copies that parameters go through: into `params`, into each nested level, and out again to be assigned.
      module Copies
        HASH = "ActiveSupport::HashWithIndifferentAccess"

        # It works in any Ractor, so it does not ask `PATH`, which only the main one may read.
        module IndifferentHash
          #: () -> untyped
          def dup
            plain = ::ActiveSupport::HashWithIndifferentAccess
            (instance_of?(plain) && default_proc.nil? && default.nil?) ? plain.allocate.regular_update(self) : _roundhouse_stock_dup
          end
        end

        module Conversion
          private

          # Rails copies a hash twice, and converts each value between the two.
          #: (untyped, Symbol) ?{ (untyped, untyped) -> untyped } -> untyped
          def convert_parameters_to_hashes(value, using, &)
            flat = !block_given? && Native.class_of(value).equal?(::ActiveSupport::HashWithIndifferentAccess) && OWNER.covers?(self) &&
              !value.any? { |_, item| Array === item || Hash === item || ::ActionController::Parameters === item }
            flat ? value.dup : _roundhouse_stock_convert_parameters_to_hashes(value, using, &)
          end
        end

        PATH = Linker::FastPath.new(:parameter_copies) #: Linker::FastPath
        PATH.replaces HASH, with: IndifferentHash
        PATH.replaces "ActionController::Parameters", with: Conversion
        PATH.assumptions.skips HASH, :initialize, :update, :update_with_single_argument, :to_hash, :default, :copy_defaults, :set_defaults,
          :transform_values, :with_indifferent_access
        PATH.assumptions.skips "#{HASH}.", :new

        OWNER = PATH.guard({"ActionController::Parameters" => %i[convert_parameters_to_hashes]}) #: Linker::Guard
      end
    end
  end
end
