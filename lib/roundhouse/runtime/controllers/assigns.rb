# frozen_string_literal: true

require_relative "../shared/table"

module Roundhouse
  module Runtime
    module Controllers
      # The instance variables that a controller hands to its view.
      module Assigns
        module Rendering
          #: () -> Hash[String, untyped]
          def view_assigns
            return _roundhouse_stock_view_assigns unless PATH.active?

            assigns = {}
            Assigns.names(instance_variables, _protected_ivars).each { |variable, name| assigns[name] = instance_variable_get(variable) }
            assigns
          end
        end

        PATH = Linker::FastPath.new(:view_assigns) #: Linker::FastPath
        PATH.replaces "AbstractController::Rendering", with: Rendering
        PATH.on_change { @names = Native::Memo.new(Table::LIMIT) }

        #: (Array[Symbol], untyped) -> Hash[Symbol, String]
        def self.names(variables, hidden)
          @names[variables, hidden] ||
            (@names[variables, hidden] = (variables - hidden).to_h { |variable| [variable, -variable.name.delete_prefix("@")] }.freeze)
        end
      end
    end
  end
end
