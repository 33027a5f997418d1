# frozen_string_literal: true

require_relative "../shared/table"

module Roundhouse
  module Runtime
    # The class for a route's `controller`, which Rails asks for up to four times in a request. The constant is looked up each time.
    module ControllerNames
      module Request
        #: (untyped) -> untyped
        def controller_class_for(name)
          return _roundhouse_stock_controller_class_for(name) unless PATH.active? && name.instance_of?(String)

          constant = ControllerNames.constant(name)
          begin
            Object.const_get(constant)
          rescue NameError => error
            missing = error.missing_name
            raise unless missing == constant || constant.start_with?("#{missing}::")

            raise ::ActionDispatch::MissingController.new(error.message, error.name)
          end
        end
      end

      PATH = Linker::FastPath.new(:controller_names) #: Linker::FastPath
      PATH.replaces "ActionDispatch::Request", with: Request
      PATH.assumptions.skips "String", :underscore, :camelize, :constantize
      PATH.assumptions.skips "ActiveSupport::Inflector.", :underscore, :camelize, :constantize
      PATH.on_change { @constants = Native::Memo.new(Table::LIMIT) }

      # The acronyms are part of the key, since an app may add one at any time.
      #: (String) -> String
      def self.constant(name)
        acronyms = ::ActiveSupport::Inflector.inflections.acronyms
        @constants[name, acronyms] || (@constants[name, acronyms] = -(name.underscore.camelize << "Controller"))
      end
    end
  end
end
