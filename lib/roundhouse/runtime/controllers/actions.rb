# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Controllers
      # From the events around an action to the action itself. Rails goes down through five definitions of `process_action`.
      # An override in front of those, as an app's or a gem's usually is, stays there.
      module Actions
        INSTRUMENTATION = "ActionController::Instrumentation"
        TOWER = [
          Linker::Definition::ANY, INSTRUMENTATION, "ActionController::Rescue", "AbstractController::Callbacks",
          "ActionController::Rendering", "AbstractController::Base"
        ].freeze #: Array[String]
        READERS = %i[request response].freeze #: Array[Symbol]

        module Instrumentation
          private

          #: (*untyped) -> untyped
          def process_action(*arguments)
            return _roundhouse_stock_process_action(*arguments) unless arguments.size == 1 && CONTROLLER.covers?(self)

            ::ActiveSupport::ExecutionContext[:controller] = self
            payload = Actions.payload(self, request)
            ::ActiveSupport::Notifications.instrument("start_processing.action_controller", payload)
            ::ActiveSupport::Notifications.instrument("process_action.action_controller", payload) do |told|
              result = _roundhouse_perform(arguments[0])
              told[:status] = (told[:response] = response).status
              result
            rescue => error
              told[:status] = ::ActionDispatch::ExceptionWrapper.status_code_for_exception(error.class.name)
              raise
            ensure
              append_info_to_payload(told)
            end
          end

          # The formats are read after the callbacks, which may change them.
          #: (untyped) -> untyped
          def _roundhouse_perform(action)
            run_callbacks(:process_action) do
              types = request.formats
              only = types[0].ref if types.instance_of?(Array) && types.size == 1
              self.formats = only ? [only] : types.filter_map(&:ref)
              next send_action(action) unless SENDING.covers?(self)

              result = __send__(action)
              default_render unless performed?
              result
            end
          rescue Exception => error # standard:disable Lint/RescueException
            request.env["action_dispatch.show_detailed_exceptions"] ||= show_detailed_exceptions?
            rescue_with_handler(error) || raise
          end
        end

        PATH = Linker::FastPath.new(:actions) #: Linker::FastPath
        PATH.assumptions.loads "ActionController::Base"
        PATH.replaces INSTRUMENTATION, with: Instrumentation

        CONTROLLER = PATH.guard({"ActionController::Metal" => READERS}, chains: {process_action: TOWER}, generated: READERS) #: Linker::Guard
        SENDING = PATH.guard({}, chains: {send_action: %w[ActionController::BasicImplicitRender AbstractController::Base]}) #: Linker::Guard

        #: (untyped, untyped) -> Hash[Symbol, untyped]
        def self.payload(controller, request)
          {
            controller: controller.class.name, action: controller.action_name, request:, params: request.filtered_parameters,
            headers: request.headers, format: request.format.ref, method: request.request_method, path: request.filtered_path
          }
        end
      end
    end
  end
end
