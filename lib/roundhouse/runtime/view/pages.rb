# frozen_string_literal: true

require_relative "lookup_contexts"

module Roundhouse
  module Runtime
    # Rendering a named template in its layout, for a controller or a mailer.
    module Pages
      RENDERER = "ActionView::TemplateRenderer"
      # With any other, Rails may render something that is no template, or look for it by other details.
      OPTIONS = %i[template prefixes layout locals action status location content_type].freeze #: Array[Symbol]
      NO_DETAILS = {}.freeze #: Hash[Symbol, untyped]

      module Renderer
        private

        #: (untyped, untyped) -> untyped
        def render_template_to_object(view, options)
          usual = PATH.active? && options.instance_of?(Hash) && options[:template].instance_of?(String) &&
            options.all? { |name, _| OPTIONS.include?(name) } && Pages.no_option_is_a_detail?
          usual ? Pages.render(@lookup_context, view, options) : _roundhouse_stock_render_template_to_object(view, options)
        end
      end

      PATH = Linker::FastPath.new(:pages) #: Linker::FastPath
      PATH.replaces "ActionView::Renderer", with: Renderer
      PATH.assumptions.skips "#{RENDERER}.", :new
      PATH.assumptions.skips RENDERER, :initialize, :render, :extract_details, :determine_template, :prepend_formats, :formats,
        :render_template, :render_with_layout, :find_layout, :resolve_layout, :build_rendered_template

      VIEW = PATH.guard({"ActionView::Base" => %i[in_rendering_context view_renderer lookup_context]}) #: Linker::Guard
      PLAIN = PATH.guard({"ActionView::Renderer" => %i[render_to_object render_template_to_object lookup_context]}) #: Linker::Guard

      # The view's lookup context, if nothing of the app's stands between the view and `render` here.
      #: (untyped) -> untyped
      def self.lookup_of(view)
        renderer = view.view_renderer if VIEW.covers?(view)
        renderer.lookup_context if PLAIN.covers?(renderer) && no_option_is_a_detail?
      end

      #: () -> bool
      def self.no_option_is_a_detail? = LookupContexts.usual_details? || !::ActionView::LookupContext.registered_details.intersect?(OPTIONS)

      # With no locals. The block chooses the layout.
      #: (untyped, untyped, String, untyped) { (Array[untyped], Array[untyped]) -> untyped } -> untyped
      def self.render_action(lookup, view, name, prefixes)
        template = find(lookup, name, prefixes, [])
        formats, keys = [lookup.formats.first], []
        compose(view, template, resolve_layout(lookup, yield(formats, keys), keys, formats), {})
      end

      #: (untyped, untyped, Hash[Symbol, untyped]) -> untyped
      def self.render(lookup, view, options)
        template = find(lookup, options[:template], options[:prefixes], options.key?(:locals) ? options[:locals].keys : [])
        locals = options[:locals] || {}
        compose(view, template, options[:layout] && resolve_layout(lookup, options[:layout], locals.keys, [lookup.formats.first]), locals)
      end

      # Its format goes ahead of the others, for the layout and the partials.
      #: (untyped, untyped, untyped, Array[untyped]) -> untyped
      def self.find(lookup, name, prefixes, keys)
        template = lookup.find_template(name, prefixes, false, keys, NO_DETAILS)
        format = template.format
        if format && !lookup.html_fallback_for_js
          formats = lookup.formats
          lookup.formats = (formats.size == 1 && formats[0] == format) ? [format] : [format] | formats
        end
        template
      end

      #: (untyped, untyped, untyped, untyped) -> untyped
      def self.compose(view, template, layout, locals)
        body = if layout
          ::ActiveSupport::Notifications.instrument("render_layout.action_view", {identifier: layout.identifier}) do
            view.view_flow.set(:layout, fill(view, template, layout, locals))
            layout.render(view, locals) { |*name| view._layout_for(*name) }
          end
        else
          fill(view, template, nil, locals)
        end
        ::ActionView::AbstractRenderer::RenderedTemplate.new(body, template)
      end

      #: (untyped, untyped, untyped, untyped) -> untyped
      def self.fill(view, template, layout, locals)
        payload = {identifier: template.identifier, layout: layout&.virtual_path, locals:}
        ::ActiveSupport::Notifications.instrument("render_template.action_view", payload) { template.render(view, locals) { |*name| view._layout_for(*name) } }
      end

      # One that is named may be missing, or exist only in another format, and Rails knows what to do then.
      #: (untyped, untyped, Array[untyped], Array[untyped]) -> untyped
      def self.resolve_layout(lookup, layout, keys, formats)
        layout = RailsVersion.layouts_know_locals? ? layout.call(lookup, formats, keys) : layout.call(lookup, formats) while Proc === layout
        return layout unless String === layout

        renderer = ::ActionView::TemplateRenderer.new(lookup)
        renderer.instance_variable_set(:@details, NO_DETAILS)
        renderer.__send__(:resolve_layout, layout, keys, formats)
      end

      private_class_method :find, :compose, :fill, :resolve_layout
    end
  end
end
