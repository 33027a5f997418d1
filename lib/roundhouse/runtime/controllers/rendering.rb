# frozen_string_literal: true

require_relative "../view/lookup"
require_relative "../view/pages"

module Roundhouse
  module Runtime
    module Controllers
      # A controller's `render` of a template, which is how most actions end. Rails passes the options down through some thirty methods.
      # An override of `render` stays in front; one of any of those leaves that controller to Rails.
      module Rendering
        MODULES = %w[
          ActionController::Streaming ActionController::Renderers ActionController::Rendering
          ActionView::Layouts ActionView::Rendering AbstractController::Rendering
        ].freeze #: Array[String]
        STEPS = %i[
          _normalize_render _normalize_args _process_variant _normalize_options _normalize_text render_to_body _render_to_body_with_renderer
          _render_in_priorities _process_options _process_render_template_options _include_layout? _layout_for_option _render_template
        ].freeze #: Array[Symbol]
        OPTIONS = %i[action template status layout locals].freeze #: Array[Symbol]
        NO_VARIANT = {variants: [].freeze}.freeze #: Hash[Symbol, untyped]

        module Default
          #: () -> untyped
          def default_render
            found = DEFAULT.covers?(self) && request.variant.empty? && Lookup.found?(lookup_context, action_name.to_s, _prefixes, NO_VARIANT)
            found ? render : _roundhouse_stock_default_render
          end
        end

        module Implicit
          #: (*untyped) ?{ (*untyped) -> untyped } -> untyped
          def render(*arguments, &block)
            usual = !block && CONTROLLER.covers?(self) && (arguments.empty? || Rendering.usual?(arguments, _renderers))
            return _roundhouse_stock_render(*arguments, &block) unless usual && request && request.variant.empty?

            rendered = arguments.empty? ? _roundhouse_render_action : _roundhouse_render(_roundhouse_options(arguments), view_context)
            @_rendered_format = ::ActionView::Template::Types[rendered.format || lookup_context.formats.first]
            body = rendered.body || " "
            _set_rendered_content_type(rendered_format)
            _set_vary_header
            self.response_body = body
          end

          private

          #: () -> untyped
          def _roundhouse_render_action
            prefixes, name, view = _prefixes, action_name.to_s, view_context
            lookup = Pages.lookup_of(view)
            return _roundhouse_render({prefixes:, template: name, layout: _layout_for_option(:default)}, view) unless lookup

            Pages.render_action(lookup, view, name, prefixes) do |formats, keys|
              RailsVersion.layouts_know_locals? ? _default_layout(lookup, formats, keys, false) : _default_layout(lookup, formats, false)
            end
          end

          #: (Hash[Symbol, untyped], untyped) -> untyped
          def _roundhouse_render(options, view)
            lookup = Pages.lookup_of(view) if options[:template].instance_of?(String)
            lookup ? Pages.render(lookup, view, options) : view.in_rendering_context(options) { |renderer| renderer.render_to_object(view, options) }
          end

          # Filled in as Rails fills them in, which is in the caller's own hash.
          #: (Array[untyped]) -> Hash[Symbol, untyped]
          def _roundhouse_options(arguments)
            first, last = arguments.first, arguments.last
            options = (Hash === last) ? last : {} #: Hash[Symbol, untyped]
            unless Hash === first
              name = first.to_s
              options[name.include?("/") ? :template : :action] = name
            end
            self.status = options[:status] = RailsVersion.status_code(options[:status]) if options[:status]
            options[:prefixes] = _prefixes unless options.key?(:template)
            options[:template] ||= (options[:action] || action_name).to_s
            options[:layout] = _layout_for_option(options.delete(:layout) { :default })
            options
          end
        end

        PATH = Linker::FastPath.new(:implicit_render) #: Linker::FastPath
        PATH.replaces "AbstractController::Rendering", with: Implicit
        PATH.replaces "ActionController::ImplicitRender", with: Default

        CONTROLLER = PATH.guard({}, chains: STEPS.to_h { |step| [step, MODULES] }) #: Linker::Guard
        # Rails asks these again where no template is found.
        DEFAULT = PATH.guard({"ActionView::ViewPaths" => %i[template_exists? lookup_context _prefixes], "AbstractController::Base" => %i[action_name]}) #: Linker::Guard

        # Whether they are a name, a plain hash of the usual options, or both.
        #: (Array[untyped], untyped) -> bool
        def self.usual?(arguments, renderers)
          first, options = arguments.first, arguments.last
          named = Symbol === first || Native.class_of(first).equal?(String)
          return true if named && arguments.size == 1
          return false unless arguments.size == (named ? 2 : 1) && Native.class_of(options).equal?(Hash)
          return false if options.frozen? || options.default || options.default_proc

          layout = options[:layout]
          (!layout || String === layout) && options.keys.all? { |key| OPTIONS.include?(key) && !renderers.include?(key) }
        end
      end
    end
  end
end
