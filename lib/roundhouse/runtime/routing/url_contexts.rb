# frozen_string_literal: true

module Roundhouse
  module Runtime
    # What a route helper asks of the view or controller that it is called on. A view passes each question on to its controller,
    # which copies its URL options each time to add the script name.
    module UrlContexts
      BARE = %i[host port protocol _recall].freeze #: Array[Symbol]

      # The controller that would answer, if the context and it leave `url_options` to Rails.
      #: (untyped) -> untyped
      def self.controller_of(context)
        controller = Urls::VIEW.covers?(context) ? context.controller : context
        controller if Urls::CONTROLLER.covers?(controller)
      end

      # Its `url_options` without the script name, if that is empty and they hold only the request's origin and parameters.
      #: (untyped) -> Hash[Symbol, untyped]?
      def self.bare_options(controller)
        options = Native.variable(controller, :@_url_options) || (controller.url_options && Native.variable(controller, :@_url_options))
        request = controller.request
        return unless Native.same_keys?(options, BARE) && Urls::REQUEST.covers?(request)

        env = request.env
        options if "".eql?(env["SCRIPT_NAME"]) && controller.__send__(:_routes).equal?(env["action_dispatch.routes"])
      end
    end
  end
end
