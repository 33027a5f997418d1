# frozen_string_literal: true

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
            options.all? { |name, _| OPTIONS.include?(name) } && !::ActionView::LookupContext.registered_details.intersect?(OPTIONS)
          usual ? Pages.render(@lookup_context, view, options) : _roundhouse_stock_render_template_to_object(view, options)
        end
      end

      PATH = Linker::FastPath.new(:pages) #: Linker::FastPath
      PATH.replaces "ActionView::Renderer", with: Renderer
      PATH.assumptions.skips "#{RENDERER}.", :new
      PATH.assumptions.skips RENDERER, :initialize, :render, :extract_details, :determine_template, :prepend_formats, :formats,
        :render_template, :render_with_layout, :find_layout, :build_rendered_template

      #: (untyped, untyped, Hash[Symbol, untyped]) -> untyped
      def self.render(lookup, view, options)
        template = lookup.find_template(options[:template], options[:prefixes], false, options.key?(:locals) ? options[:locals].keys : [], NO_DETAILS)
        format = template.format
        lookup.formats = [format] | lookup.formats if format && !lookup.html_fallback_for_js
        locals = options[:locals] || {}
        layout = options[:layout] && find_layout(lookup, options[:layout], locals.keys, [lookup.formats.first])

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

      # It may be missing, or exist only in another format, and Rails knows what to do then.
      #: (untyped, untyped, Array[untyped], Array[untyped]) -> untyped
      def self.find_layout(lookup, layout, keys, formats)
        renderer = ::ActionView::TemplateRenderer.new(lookup)
        renderer.instance_variable_set(:@details, NO_DETAILS)
        renderer.__send__(:resolve_layout, layout, keys, formats)
      end

      private_class_method :fill, :find_layout
    end
  end
end
