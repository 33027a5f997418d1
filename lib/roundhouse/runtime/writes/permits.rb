# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Writes
      # `permit` and `expect`. For each name in the list, Rails matches every key against a regexp, in case it is part of a date.
      module Permits
        PARAMETERS = "ActionController::Parameters"
        HASH = "ActiveSupport::HashWithIndifferentAccess"

        module Filtering
          #: () -> untyped
          def permit!
            return _roundhouse_stock_permit! unless Permits.plain?(self, @parameters) && @parameters.all? { |_, value| value.instance_of?(String) }

            @permitted = true
            self
          end

          private

          #: (untyped, untyped) -> void
          def permitted_scalar_filter(params, key)
            usual = (Symbol === key || key.instance_of?(String)) && Permits.plain?(self, @parameters) && Permits.undated?(@parameters)
            return _roundhouse_stock_permitted_scalar_filter(params, key) unless usual

            name = (Symbol === key) ? key.name : key
            return unless @parameters.key?(name)

            # Reading a nested hash turns it into parameters, which later reads must find.
            value = self[name]
            params[name] = value if permitted_scalar?(value)
          end
        end

        PATH = Linker::FastPath.new(:permits) #: Linker::FastPath
        PATH.replaces PARAMETERS, with: Filtering
        PATH.assumptions.skips "String", :permit!, :to_ary

        OWNER = PATH.guard({PARAMETERS => %i[[] has_key? each_key each_pair convert_hashes_to_parameters convert_value_to_parameters]}) #: Linker::Guard
        STORE = PATH.guard({HASH => %i[key? include? [] convert_key]}) #: Linker::Guard

        #: (untyped, untyped) -> bool
        def self.plain?(parameters, store) = OWNER.covers?(parameters) && STORE.covers?(store)

        # Whether no key is like `born(1i)`, and none would make the regexp raise.
        #: (untyped) -> bool
        def self.undated?(store) = store.keys.all? { |key| String === key && key.ascii_only? && !key.end_with?(")") }
      end
    end
  end
end
