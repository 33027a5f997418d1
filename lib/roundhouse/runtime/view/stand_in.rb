# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Runs Rails' own `link_to` or `button_to` for a view whose part in the call is already done.
    #
    # A fast path learns that it cannot write a URL or a token only after the app's code has made it.
    # Starting again on the view would run that code twice, so a stand-in gives Rails the same answers instead.
    class StandIn
      # @rbs @view: untyped
      # @rbs @url: untyped
      # @rbs @token: untyped
      # @rbs @http_method: String?

      # Returns `html`. Where there is none, or to verify it, the block makes the same call on a stand-in.
      #: (Linker::FastPath | Linker::Guard, untyped, untyped, untyped, ?untyped, ?String?) { (untyped) -> untyped } -> untyped
      def self.finish(path, html, view, url, token = nil, http_method = nil)
        path.verified(html) { yield new(view, url, token, http_method) } || yield(new(view, url, token, http_method))
      end

      #: (untyped, untyped, untyped, String?) -> void
      def initialize(view, url, token, http_method)
        # Not in the class body, which must load nothing of Rails.
        StandIn.include(::ActionView::Helpers::UrlHelper) unless is_a?(::ActionView::Helpers::UrlHelper)
        @view, @url, @token, @http_method = view, url, token, http_method
      end

      #: (*untyped) ?{ () -> untyped } -> untyped
      def link_to(...) = _roundhouse_stock_link_to(...)

      #: (*untyped) ?{ () -> untyped } -> untyped
      def button_to(...) = _roundhouse_stock_button_to(...)

      private

      #: (untyped) -> untyped
      def url_for(_target) = @url

      #: (*untyped, **untyped) -> untyped
      def token_tag(*, **) = @token

      #: (untyped) -> String?
      def method_for_options(_target) = @http_method

      # The block returns what the view has captured.
      #: () { () -> untyped } -> untyped
      def capture = yield

      #: () -> untyped
      def button_to_generates_button_tag = @view.__send__(:button_to_generates_button_tag)

      #: () -> untyped
      def prepend_content_exfiltration_prevention = @view.__send__(:prepend_content_exfiltration_prevention)
    end
  end
end
