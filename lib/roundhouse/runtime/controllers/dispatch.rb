# frozen_string_literal: true

require_relative "../requests/env"

module Roundhouse
  module Runtime
    module Controllers
      # From a matched route to a new controller. Rails finds the controller's class twice, and walks the parameters for their encodings.
      module Dispatch
        DISPATCHER = "ActionDispatch::Routing::RouteSet::Dispatcher"
        UTILS = "ActionDispatch::Request::Utils"

        module Dispatcher
          #: (untyped, untyped, untyped) -> untyped
          def _roundhouse_serve(controller, action, request)
            response = controller.make_response!(request)
            bare = CONTROLLER.covers?(controller) && STACK.covers?(stack = controller.middleware_stack) && stack.middlewares.empty?
            (bare ? controller.new : controller).dispatch(action, request, response)
          rescue ::ActionController::RoutingError
            raise if @raise_on_name_error

            [404, {::ActionDispatch::Constants::X_CASCADE => "pass"}, []]
          end
        end

        PATH = Linker::FastPath.new(:dispatch) #: Linker::FastPath
        PATH.assumptions.loads "ActionDispatch::Routing::RouteSet", "ActionController::Base"
        PATH.replaces DISPATCHER, with: Dispatcher
        PATH.assumptions.tap do |assume|
          assume.reads "ActionDispatch::Http::Parameters", :PARAMETERS_KEY
          assume.skips "#{UTILS}.", :set_binary_encoding, :check_param_encoding
          assume.skips "#{UTILS}::CustomParamEncoder.", :encode, :encode_for_template, :action_encoding_template
        end

        APP = PATH.guard({DISPATCHER => %i[serve controller dispatch]}) #: Linker::Guard
        CONTROLLER = PATH.guard({"ActionController::Metal." => %i[dispatch]}) #: Linker::Guard
        STACK = PATH.guard({"ActionDispatch::MiddlewareStack" => %i[each middlewares], "Enumerable" => %i[any?]}) #: Linker::Guard
        REQUEST = Requests::Env.guard(PATH, {
          "ActionDispatch::Http::Parameters" => %i[path_parameters path_parameters=],
          "ActionDispatch::Request" => %i[controller_class controller_class_for]
        }, also: %i[delete_header]) #: Linker::Guard

        # Gives the request its path's parameters, and returns the class that they name. Nil if Rails must do both.
        #: (untyped, untyped, Hash[Symbol, untyped]) -> untyped
        def self.enter(app, request, parameters)
          return unless APP.covers?(app) && REQUEST.covers?(request) && Native.text_by_symbol?(parameters)

          name, action, env = parameters[:controller], parameters[:action], request.env
          return unless String === name && action

          env.delete("action_dispatch.request.parameters")
          controller = request.controller_class_for(name)
          # Finding the class may have loaded it, and with it a patch.
          return if controller.action_encoding_template(action) || !APP.covers?(app)

          env["action_dispatch.request.path_parameters"] = parameters
          controller
        rescue ::ActionDispatch::MissingController
          nil
        end
      end
    end
  end
end
