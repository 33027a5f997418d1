# frozen_string_literal: true

require_relative "links"

module Roundhouse
  module Runtime
    # `button_to`. One with a hash target or a token given by hand runs Rails' own, which builds on the specialised tags.
    module Buttons
      EXFILTRATION = "ActionView::Helpers::ContentExfiltrationPreventionHelper"

      module UrlHelper
        #: (?untyped, ?untyped, ?untyped) ?{ () -> untyped } -> untyped
        def button_to(name = nil, target = nil, options = nil, &block)
          unless VIEW.covers?(self) && (block_given? ? Links.plain?(name, target) : Links.plain?(target, options))
            return _roundhouse_stock_button_to(name, target, options, &block)
          end

          # A copy, as in Rails: the block may change the caller's hash.
          target, options = name, target&.dup if block_given?
          url = url_for(target)
          http_method = (options&.fetch(:method, nil).presence || method_for_options(target)).to_s
          form = Buttons.form(options, url, http_method)
          token = if http_method == "get"
            ""
          else
            Buttons.token(self, url, http_method.empty? ? "post" : http_method)
          end
          content = block_given? ? capture(&block) : name || url

          as_element = block_given? || button_to_generates_button_tag
          field = ::ActionView::Helpers::UrlHelper::BUTTON_TAG_METHOD_VERBS.include?(http_method) ? method_tag(http_method) : ""
          html = Native.button(form, field, content, options, token, as_element)
          StandIn.finish(PATH, html && prevent_content_exfiltration(html), self, url, token, http_method) do |rails|
            as_element ? rails.button_to(target, options) { content } : rails.button_to(content, target, options)
          end
        end
      end

      PATH = Linker::FastPath.new(:buttons) #: Linker::FastPath
      PATH.replaces Links::HELPER, with: UrlHelper
      Tags.use_in(PATH)
      PATH.assumptions.tap do |assume|
        assume.include Links::OPTIONS
        assume.reads Links::HELPER, :BUTTON_TAG_METHOD_VERBS
        assume.reads EXFILTRATION, :CLOSE_QUOTES_COMMENT, :CLOSE_CDATA_COMMENT, :CLOSE_OPTION_TAG, :CLOSE_FORM_TAG,
          :CONTENT_EXFILTRATION_PREVENTION_MARKUP
        assume.skips "ActiveSupport::SafeBuffer", :safe_concat, :+, :concat
        # A fold holds the fields that Rails made of a literal `params:`.
        Escaping::SCALARS.each { |scalar| assume.skips scalar, :to_param, :presence }
      end

      VIEW = PATH.guard(
        Links::VIEW.guarded.merge(
          Tags::HELPER => Links::VIEW.guarded.fetch(Tags::HELPER) + %i[tag],
          Links::HELPER => Links::VIEW.guarded.fetch(Links::HELPER) + %i[method_tag method_for_options to_form_params],
          EXFILTRATION => %i[prevent_content_exfiltration]
        )
      ) #: Linker::Guard
      PATH.folds Links::HELPER, %i[button_to], view: VIEW

      # The settings that shape a button's markup, one to a bit. A fold holds the number that it was recorded under.
      #: (untyped) -> Integer
      def self.settings(view)
        (view.__send__(:button_to_generates_button_tag) ? 1 : 0) |
          (view.__send__(:prepend_content_exfiltration_prevention) ? 2 : 0) |
          (RailsVersion.hidden_fields_without_autocomplete? ? 4 : 0)
      end

      # The form's attributes. Rails writes them into the caller's own `form:` hash, so this does too.
      #: (untyped, untyped, String) -> untyped
      def self.form(options, url, http_method)
        form = options&.fetch(:form, nil) || {}
        form[:class] ||= options&.fetch(:form_class, nil) || "button_to"
        form[:method] = (http_method == "get") ? "get" : "post"
        form[:action] = url
        form
      end

      #: (untyped, untyped, String) -> untyped
      def self.token(view, url, method)
        view.__send__(:token_tag, nil, form_options: {action: url, method:})
      end
    end
  end
end
