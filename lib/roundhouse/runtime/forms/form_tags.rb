# frozen_string_literal: true

require_relative "../view/controller_calls"
require_relative "kind"

module Roundhouse
  module Runtime
    module Forms
      # The `<form>` element, its hidden fields and its submit button.
      module FormTags
        EXFILTRATION = "ActionView::Helpers::ContentExfiltrationPreventionHelper"
        URL_HELPER = "ActionView::Helpers::UrlHelper"

        FORM = Native::Markup.new([:html, 0], [:content, 1], [:content, 2], "</form>")
        HIDDEN = Native::Markup.new(%(<input type="hidden"), [:attribute, 0, "name"], [:attribute, 1, "value"], [:attribute, 2, "autocomplete"], " />")
        SUBMIT = Native::Markup.new(%(<input type="submit" name="commit"), [:attribute, 0, "value"], [:attribute, 1, "data-disable-with"], " />")

        module FormTagHelper
          #: (?untyped, ?untyped) -> untyped
          def submit_tag(value = "Save changes", options = {})
            html = FormTags.submit(value, options) if VIEW.covers?(self)
            PATH.verified(html) { _roundhouse_stock_submit_tag(value, options) } || _roundhouse_stock_submit_tag(value, options)
          end

          private

          #: (untyped, untyped) -> untyped
          def form_tag_with_body(attributes, content)
            captured = content.nil? || String === content
            return _roundhouse_stock_form_tag_with_body(attributes, content) unless captured && VIEW.covers?(self)

            fields = extra_tags_for_form(attributes)
            start = Native.void_element("form", attributes, ">")
            html = start && FORM.fill(start, fields, content)
            html &&= prevent_content_exfiltration(html)
            PATH.verified(html) { FormTags.by_rails(self, attributes, fields, content) } || FormTags.by_rails(self, attributes, fields, content)
          end
        end

        module UrlHelper
          private

          #: (?untyped, ?form_options: untyped) -> untyped
          def token_tag(token = nil, form_options: {})
            return _roundhouse_stock_token_tag(token, form_options:) unless VIEW.covers?(self)

            controller = ControllerCalls.controller_of(self) if token.nil?
            return FormTags.new_token(self, controller, form_options) if controller
            return "" unless token != false && defined?(protect_against_forgery?) && protect_against_forgery?

            token = form_authenticity_token(form_options: form_options.merge(authenticity_token: token)) if token == true || token.nil?
            FormTags.hidden(self, request_forgery_protection_token.to_s, token)
          end

          #: (untyped) -> untyped
          def method_tag(method) = VIEW.covers?(self) ? FormTags.hidden(self, "_method", method.to_s) : _roundhouse_stock_method_tag(method)
        end

        PATH = Linker::FastPath.new(:forms) #: Linker::FastPath
        PATH.replaces TAG_HELPER, with: FormTagHelper
        PATH.replaces URL_HELPER, with: UrlHelper
        Tags.use_in(PATH)
        PATH.assumptions.tap do |assume|
          assume.skips "Hash", :deep_stringify_keys, :deep_transform_keys, :_deep_transform_keys_in_object, :deep_merge!
          assume.skips "ActiveSupport::SafeBuffer", :safe_concat, :+, :concat, :<<
        end

        VIEW = PATH.guard(MARKUP.merge(TAG_HELPER => %i[set_default_disable_with form_tag_html], EXFILTRATION => %i[prevent_content_exfiltration])) #: Linker::Guard
        PATH.folds HELPER, [], view: VIEW

        # Nil if an option is nested, or has a say in the text shown while the form is sent.
        #: (untyped, untyped) -> String?
        def self.submit(value, options)
          return unless Native.plain?(value) && Native.class_of(options).equal?(Hash)

          waiting = value.to_s if ::ActionView::Base.automatically_disable_submit_tag
          return SUBMIT.fill(value, waiting) if options.empty?
          return unless options.all? { |key, option| Symbol === key && key != :data && key != :"data-disable-with" && Native.plain?(option) }

          attributes = {type: "submit", name: "commit", value:}.update(options)
          attributes[:"data-disable-with"] = waiting
          Native.void_element("input", attributes, " />")
        end

        #: (untyped, untyped, untyped) -> untyped
        def self.new_token(view, controller, form_options)
          return "" unless controller.__send__(:protect_against_forgery?)

          token = controller.__send__(:form_authenticity_token, form_options: form_options.merge(authenticity_token: nil))
          hidden(view, controller.request_forgery_protection_token.to_s, token)
        end

        #: (untyped, untyped, untyped) -> untyped
        def self.hidden(view, name, value)
          autocomplete = "off" unless RailsVersion.hidden_fields_without_autocomplete?
          PATH.verified(HIDDEN.fill(name, value, autocomplete)) { view.tag(:input, {type: "hidden", name:, value:, autocomplete:}) } ||
            view.tag(:input, {type: "hidden", name:, value:, autocomplete:})
        end

        # Rails' last step, rather than all of it, so that one token is drawn.
        #: (untyped, untyped, untyped, String?) -> untyped
        def self.by_rails(view, attributes, fields, content)
          if RailsVersion.form_is_one_element?
            view.prevent_content_exfiltration(view.content_tag(:form, view.safe_join([fields, content]), attributes))
          else
            html = view.prevent_content_exfiltration(view.tag(:form, attributes, true) + fields)
            html << content.to_s if content
            html.safe_concat("</form>")
          end
        end
      end
    end
  end
end
