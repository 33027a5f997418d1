# frozen_string_literal: true

require_relative "links"

module Roundhouse
  module Runtime
    # Folded `button_to` calls. One that is not folded runs Rails' own, which builds on the specialised tags.
    module Buttons
      PATH = Linker::FastPath.new(:buttons)
      Tags.use_in(PATH)
      PATH.assumptions.reads Links::HELPER, :BUTTON_TAG_METHOD_VERBS
      PATH.assumptions.skips "ActiveSupport::SafeBuffer", :safe_concat, :+
      # Each token has its own random mask.
      PATH.verifies_by { |html| html.gsub(/value="[\w-]{86}"/, "") }

      VIEW = PATH.guard(
        Links::VIEW.guarded.merge(
          Tags::HELPER => Links::VIEW.guarded.fetch(Tags::HELPER) + %i[tag],
          Links::HELPER => Links::VIEW.guarded.fetch(Links::HELPER) + %i[method_tag method_for_options to_form_params],
          "ActionView::Helpers::ContentExfiltrationPreventionHelper" => %i[prevent_content_exfiltration]
        )
      )
      PATH.folds Links::HELPER, %i[button_to], view: VIEW

      class << self
        # The settings that shape a button's markup, one to a bit. A fold holds the number that it was recorded under.
        #: (untyped) -> Integer
        def settings(view)
          (view.button_to_generates_button_tag ? 1 : 0) | (view.prepend_content_exfiltration_prevention ? 2 : 0) |
            (RailsVersion.hidden_fields_without_autocomplete? ? 4 : 0)
        end

        #: (untyped, untyped, String) -> untyped
        def token(view, url, method)
          view.__send__(:token_tag, nil, form_options: {action: url, method:})
        end
      end
    end
  end
end
