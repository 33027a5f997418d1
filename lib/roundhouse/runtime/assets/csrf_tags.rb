# frozen_string_literal: true

require_relative "../view/controller_calls"
require_relative "../view/tags"

module Roundhouse
  module Runtime
    # `csrf_meta_tags`. The controller is asked for a new token on every call.
    module CsrfTags
      MARKUP = Native::Markup.new(
        %(<meta name="csrf-param"), [:attribute, 0, "content"], %( />\n<meta name="csrf-token"), [:attribute, 1, "content"], " />"
      ) #: Native::Markup

      module CsrfHelper
        #: () -> String?
        def csrf_meta_tags
          return _roundhouse_stock_csrf_meta_tags unless VIEW.covers?(self)

          controller = ControllerCalls.controller_of(self)
          return unless controller ? controller.__send__(:protect_against_forgery?) : defined?(protect_against_forgery?) && protect_against_forgery?

          parameter = controller ? controller.request_forgery_protection_token : request_forgery_protection_token
          token = controller ? controller.__send__(:form_authenticity_token) : form_authenticity_token
          PATH.verified(MARKUP.fill(parameter, token)) { CsrfTags.by_rails(self, parameter, token) } || CsrfTags.by_rails(self, parameter, token)
        end
        alias_method :csrf_meta_tag, :csrf_meta_tags
      end

      PATH = Linker::FastPath.new(:csrf_tags) #: Linker::FastPath
      PATH.replaces "ActionView::Helpers::CsrfHelper", with: CsrfHelper
      Tags.use_in(PATH)

      VIEW = PATH.guard(Tags::VIEW.guarded.merge(Tags::HELPER => %i[tag]) { |_, old, new| old | new }) #: Linker::Guard

      # Rails' last step, rather than all of it, so that one token is drawn.
      #: (untyped, untyped, untyped) -> String
      def self.by_rails(view, parameter, token)
        [view.tag("meta", name: "csrf-param", content: parameter), view.tag("meta", name: "csrf-token", content: token)].join("\n").html_safe
      end
    end
  end
end
