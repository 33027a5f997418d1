# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Controllers
      # Finding the `rescue_from` for an exception, in controllers, jobs and mailers. Each class is looked up by name every time, as on Rails.
      module Rescues
        module ClassMethods
          private

          #: (untyped) -> untyped
          def find_rescue_handler(error)
            return _roundhouse_stock_find_rescue_handler(error) unless PATH.active? && error

            handlers = rescue_handlers
            return _roundhouse_stock_find_rescue_handler(error) unless handlers.instance_of?(Array)

            index = handlers.size
            while (index -= 1) >= 0
              name, handler = handlers[index]
              klass = constantize_rescue_handler_class(name)
              return handler if klass && klass === error
            end
          end
        end

        PATH = Linker::FastPath.new(:rescues) #: Linker::FastPath
        PATH.replaces "ActiveSupport::Rescuable::ClassMethods", with: ClassMethods
      end
    end
  end
end
