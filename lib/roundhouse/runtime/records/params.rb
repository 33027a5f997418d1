# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Records
      # A record's `to_param`, which Rails makes by joining a list of one key.
      module Params
        module Integration
          #: () -> String?
          def to_param
            return _roundhouse_stock_to_param unless PATH.active?
            return unless id

            key = id
            (Integer === key) ? key.to_s : Array(key).join(self.class.param_delimiter)
          end
        end

        PATH = Linker::FastPath.new(:record_params) #: Linker::FastPath
        PATH.replaces "ActiveRecord::Integration", with: Integration
      end
    end
  end
end
