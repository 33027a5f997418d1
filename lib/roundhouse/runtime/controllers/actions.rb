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

          #: (*untyped) ?{ () -> untyped } -> untyped
          def process_action(*arguments, &)
            return _roundhouse_stock_process_action(*arguments, &) unless arguments.size == 1 && !block_given? && CONTROLLER.covers?(self)

            ::ActiveSupport::ExecutionContext[:controller] = self
            asked = request
            payload = {
              controller: self.class.name, action: action_name, request: asked, params: asked.filtered_parameters,
              headers: asked.headers, format: asked.format.ref, method: asked.request_method, path: asked.filtered_path
            }
            ::ActiveSupport::Notifications.instrument("start_processing.action_controller", payload)
            ::ActiveSupport::Notifications.instrument("process_action.action_controller", payload) do |told|
              result = begin
                run_callbacks(:process_action) do
                  self.formats = Actions.names_of(request.formats)
                  next send_action(arguments[0]) unless SENDING.covers?(self)

                  returned = __send__(arguments[0])
                  default_render unless performed?
                  returned
                end
              rescue Exception => error # standard:disable Lint/RescueException
                request.env["action_dispatch.show_detailed_exceptions"] ||= show_detailed_exceptions?
                rescue_with_handler(error) || raise
              end
              told[:status] = (told[:response] = response).status
              result
            rescue => error
              told[:status] = ::ActionDispatch::ExceptionWrapper.status_code_for_exception(error.class.name)
              raise
            ensure
              append_info_to_payload(told)
            end
          end
        end

        PATH = Linker::FastPath.new(:actions) #: Linker::FastPath
        PATH.assumptions.loads "ActionController::Base"
        PATH.replaces INSTRUMENTATION, with: Instrumentation

        CONTROLLER = PATH.guard({"ActionController::Metal" => READERS}, chains: {process_action: TOWER}, generated: READERS) #: Linker::Guard
        SENDING = PATH.guard({}, chains: {send_action: %w[ActionController::BasicImplicitRender AbstractController::Base]}) #: Linker::Guard

        #: (untyped) -> Array[untyped]
        def self.names_of(types)
          only = types[0].ref if types.instance_of?(Array) && types.size == 1
          only ? [only] : types.filter_map(&:ref)
        end
      end
    end
  end
end
