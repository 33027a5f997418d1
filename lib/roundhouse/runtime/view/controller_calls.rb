# frozen_string_literal: true

module Roundhouse
  module Runtime
    # A view reaches its controller through helpers that pass any arguments on, and asks `respond_to?` of both on the way.
    module ControllerCalls
      HELPER = "ActionView::Helpers::ControllerHelper"

      module AssetTagHelper
        private

        #: (untyped, ?max_header_size: untyped) -> untyped
        def send_preload_links_header(links, max_header_size: ::ActionView::Helpers::AssetTagHelper::MAX_HEADER_SIZE)
          controller = ControllerCalls.controller_of(self) if links.instance_of?(Array) && links.size == 1
          response = controller&.response
          return _roundhouse_stock_send_preload_links_header(links, max_header_size:) unless response
          return if response.sending?

          link = links[0]
          @_request&.send_early_hints("link" => links.join(","))
          header = +response.headers["link"].to_s
          (header.empty? ? header : header << ",") << link unless header.bytesize + link.bytesize > max_header_size
          response.headers["link"] = header
        end
      end

      PATH = Linker::FastPath.new(:controller_calls) #: Linker::FastPath
      PATH.replaces "ActionView::Helpers::AssetTagHelper", with: AssetTagHelper
      PATH.assumptions.loads "ActionController::Base"
      PATH.assumptions.reads HELPER, :CONTROLLER_DELEGATES
      PATH.assumptions.replaces "AbstractController::Helpers::ClassMethods", :helper_method

      VIEW = PATH.guard({
        HELPER => %i[controller request response request_forgery_protection_token],
        "ActionController::Base::HelperMethods" => %i[protect_against_forgery? form_authenticity_token]
      }, chains: {respond_to?: [HELPER]}) #: Linker::Guard
      CONTROLLER = PATH.guard({"ActionController::Metal" => %i[response], "Kernel" => %i[respond_to? send]}) #: Linker::Guard

      # The controller, if it may be asked directly for its response and its forgery tokens.
      #: (untyped) -> untyped
      def self.controller_of(view)
        controller = view.controller if VIEW.covers?(view)
        controller if CONTROLLER.covers?(controller)
      end
    end
  end
end
