# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Controllers
      # The instance variables that a controller hands to its view.
      module Assigns
        module Rendering
          #: () -> Hash[String, untyped]
          def view_assigns
            return _roundhouse_stock_view_assigns unless CONTROLLER.covers?(self)

            names, hidden = instance_variables, _protected_ivars
            Native.assigns(self, names, hidden) || (names - hidden).to_h { |name| [name.name.delete_prefix("@"), instance_variable_get(name)] }
          end
        end

        PATH = Linker::FastPath.new(:view_assigns) #: Linker::FastPath
        PATH.replaces "AbstractController::Rendering", with: Rendering

        CONTROLLER = PATH.guard({"Kernel" => %i[instance_variables instance_variable_get]}) #: Linker::Guard
      end
    end
  end
end
