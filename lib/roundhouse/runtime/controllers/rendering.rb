# frozen_string_literal: true

require_relative "../view/pages"

module Roundhouse
  module Runtime
    module Controllers
      # A controller's `render` with no arguments, which is how most actions end. Rails passes the empty options down through
      # some thirty methods. An override of `render` stays in front; one of any of those leaves that controller to Rails.
      module Rendering
        MODULES = %w[
          ActionController::Streaming ActionController::Renderers ActionController::Rendering
          ActionView::Layouts ActionView::Rendering AbstractController::Rendering
        ].freeze #: Array[String]
        STEPS = %i[
          _normalize_render _normalize_args _process_variant _normalize_options _normalize_text render_to_body _render_to_body_with_renderer
          _render_in_priorities _process_options _process_render_template_options _include_layout? _layout_for_option _render_template
        ].freeze #: Array[Symbol]

        module Implicit
          #: (*untyped) ?{ (*untyped) -> untyped } -> untyped
          def render(*arguments, &block)
            usual = arguments.empty? && !block && CONTROLLER.covers?(self) && request && request.variant.empty?
            return _roundhouse_stock_render(*arguments, &block) unless usual

            prefixes, name, view = _prefixes, action_name.to_s, view_context
            lookup = Pages.lookup_of(view)
            rendered = if lookup
              Pages.render_action(lookup, view, name, prefixes) { |formats, keys| _default_layout(lookup, formats, keys, false) }
            else
              options = {prefixes:, template: name, layout: _layout_for_option(:default)}
              view.in_rendering_context(options) { |renderer| renderer.render_to_object(view, options) }
            end
            @_rendered_format = ::ActionView::Template::Types[rendered.format || lookup_context.formats.first]
            body = rendered.body || " "
            _set_rendered_content_type(rendered_format)
            _set_vary_header
            self.response_body = body
          end
        end

        PATH = Linker::FastPath.new(:implicit_render) #: Linker::FastPath
        PATH.replaces "AbstractController::Rendering", with: Implicit

        CONTROLLER = PATH.guard({}, chains: STEPS.to_h { |step| [step, MODULES] }) #: Linker::Guard
      end
    end
  end
end
