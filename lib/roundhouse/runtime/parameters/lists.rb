# frozen_string_literal: true

require_relative "extractor"

module Roundhouse
  module Runtime
    module Parameters
      # `permit` and `expect`. A list is known by its content, so one that the app computes is read only once too.
      module Lists
        OWNER = "ActionController::Parameters"
        LIMIT = 2048
        SCALARS = %w[String NilClass TrueClass FalseClass Numeric ActionDispatch::Http::UploadedFile].freeze #: Array[String]

        PERMIT = Extractor.new(explicit_arrays: false, reports_unpermitted: false)
        PERMIT_AND_REPORT = Extractor.new(explicit_arrays: false, reports_unpermitted: true)
        EXPECT = Extractor.new(explicit_arrays: true, reports_unpermitted: false)

        module Permitting
          #: (*untyped) -> untyped
          def permit(*filters)
            list = Lists.find(self, filters)
            found = (::ActionController::Parameters.action_on_unpermitted_parameters ? PERMIT_AND_REPORT : PERMIT).extract(self, list) if list
            PATH.verified(found) { _roundhouse_stock_permit(*filters) } || _roundhouse_stock_permit(*filters)
          end
        end

        module Filling
          # In place of `initialize` and `permit!`.
          #: (untyped) -> untyped
          def _roundhouse_permit(store)
            @parameters = store
            @logging_context = {}
            @permitted = true
            self
          end
        end

        module Expecting
          #: (*untyped) -> untyped
          def expect(*filters)
            list = Lists.find(self, filters)
            found = PATH.verified(EXPECT.extract(self, list)) { permit_filters(filters) } if list
            return _roundhouse_stock_expect(*filters) unless list && found

            names = list.required
            (names.size == 1) ? found.require(names.first) : found.require(names)
          end
        end

        PATH = Linker::FastPath.new(:permit_lists) #: Linker::FastPath
        PATH.replaces OWNER, with: Filling
        PATH.replaces OWNER, with: Permitting
        PATH.replaces OWNER, with: Expecting if RailsVersion.explicit_arrays?
        PATH.verifies_by(&:inspect)
        PATH.on_change { @lists = Native::Memo.new(LIMIT) }
        PATH.assumptions.tap do |assume|
          assume.skips OWNER, :initialize, :permit!, :require, :[], :[]=, :slice, :each, :each_pair, :each_key, :has_key?, :keys, :parameters,
            :converted_arrays, :convert_hashes_to_parameters, :convert_value_to_parameters, :new_instance_with_inherited_permitted_status,
            :permitted_scalar?, :permitted_scalar_filter, :hash_filter, :non_scalar?, :nested_attributes?, :each_nested_attribute, :specify_numeric_keys?,
            :permit_any_in_parameters, :permit_any_in_array, :unpermitted_parameters!, :unpermitted_keys, :always_permitted_parameters
          if RailsVersion.explicit_arrays?
            assume.skips OWNER, :permit_filters, :permit_value, :permit_hash, :permit_hash_or_array, :permit_array_of_hashes, :permit_array_of_scalars,
              :array_filter?, :each_array_element
          else
            assume.skips OWNER, :permit, :each_element, :array_of_permitted_scalars?
          end
          assume.skips "#{OWNER}.", :new, :nested_attribute?, :always_permitted_parameters
          assume.reads OWNER, :PERMITTED_SCALAR_TYPES, :EMPTY_ARRAY, :EMPTY_HASH
          assume.skips "ActiveSupport::HashWithIndifferentAccess", :initialize, :[]=, :include?, :slice, :dup, :update, :update_with_single_argument,
            :default, :copy_defaults, :with_indifferent_access, :nested_under_indifferent_access, :convert_key, :convert_value
          assume.skips "Hash", :with_indifferent_access, :nested_under_indifferent_access
          assume.skips "Array.", :wrap
          SCALARS.each { |scalar| assume.skips scalar, :permit!, :to_ary }
        end

        # Falsy for a subclass, since Rails makes each level of the result with the receiver's class.
        #: (untyped, Array[untyped]) -> (List | false)
        def self.find(parameters, filters)
          return false unless Native.class_of(parameters).equal?(::ActionController::Parameters) && PATH.active? && usual_scalars?

          list = @lists[filters]
          list.nil? ? (@lists[filters] = List.of(filters)) : list
        end

        # Whether Rails still permits each type that `Extractor` takes for a scalar. An app may change that array in place.
        #: () -> bool
        def self.usual_scalars?
          types = ::ActionController::Parameters::PERMITTED_SCALAR_TYPES
          return true if types == @usual_types

          SCALARS.all? { |name| types.include?(Object.const_get(name)) }.tap { |usual| @usual_types = types.dup if usual }
        end
      end
    end
  end
end
