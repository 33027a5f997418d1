# frozen_string_literal: true

require_relative "traits"

module Roundhouse
  module Runtime
    module Records
      # The instance variables that every record starts with. Nine of Rails' modules each set a few; here they are set in one method, in
      # the same order, so that records have the shapes that they have on stock Rails.
      module Internals
        MODULES = %w[
          ActiveRecord::TouchLater ActiveRecord::Transactions ActiveRecord::AutosaveAssociation ActiveRecord::Associations ActiveRecord::Timestamp
          ActiveRecord::AttributeMethods::Dirty ActiveModel::Dirty ActiveRecord::Persistence ActiveRecord::Core ActiveModel::Validations
        ].freeze #: Array[String]

        module TouchLater
          private

          #: () -> void
          def init_internals
            return _roundhouse_stock_init_internals unless RECORD.covers?(self)

            model = Traits.of(Native.class_of(self))
            @readonly = false
            @previously_new_record = false
            @destroyed = false
            @marked_for_destruction = false
            @destroyed_by_association = nil
            @_start_transaction_state = nil
            @primary_key = model.primary_key
            @strict_loading = model.strict_loading_by_default
            @strict_loading_mode = STRICT_LOADING_MODES ? model.strict_loading_mode : :all
            model.define_attribute_methods
            @_trigger_update_callback = nil
            @_trigger_destroy_callback = nil
            @mutations_before_last_save = nil
            @mutations_from_database = nil
            @_touch_attr_names = nil
            @_skip_dirty_tracking = nil
            @_touch_record = nil
            @association_cache = {}
            @_already_called = nil
            @_last_transaction_return_status = nil if Internals.return_status?
            @_committed_already_called = nil
            @_new_record_before_last_commit = nil
            @_defer_touch_attrs = nil
          end
        end

        STRICT_LOADING_MODES = RailsVersion.strict_loading_modes? #: bool

        PATH = Linker::FastPath.new(:record_internals) #: Linker::FastPath
        PATH.replaces "ActiveRecord::TouchLater", with: TouchLater
        PATH.on_change { @return_status = RailsVersion.transaction_return_status? }

        RECORD = PATH.guard({"Kernel" => %i[class]}, chains: {init_internals: MODULES}) #: Linker::Guard

        #: () -> bool
        def self.return_status? = @return_status
      end
    end
  end
end
