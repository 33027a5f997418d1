# frozen_string_literal: true

require_relative "partial_rendering"

module Roundhouse
  module Runtime
    # `render` of a partial, object or collection, and the call into a template's compiled method.
    module Partials
      module Renderer
        private

        #: (untyped, untyped) ?{ (*untyped) -> untyped } -> untyped
        def render_partial_to_object(view, options, &block)
          if RENDERER.covers?(self) && PartialRendering.plain?(options, block_given?)
            PartialRendering.render(@lookup_context, view, options, block)
          else
            _roundhouse_stock_render_partial_to_object(view, options, &block)
          end
        end
      end

      module Template
        #: (untyped, untyped, ?untyped, ?implicit_locals: Array[Symbol], ?add_to_stack: bool) ?{ (*untyped) -> untyped } -> untyped
        def render(view, locals, buffer = nil, implicit_locals: NO_LOCALS, add_to_stack: true, &block)
          if buffer || !TEMPLATE.covers?(self) || ::ActiveSupport::Notifications.notifier.listening?("!render_template.action_view")
            return _roundhouse_stock_render(view, locals, buffer, implicit_locals:, add_to_stack:, &block)
          end

          begin
            compile!(view)
            declared = @strict_local_keys
            locals.except!(*(implicit_locals - declared)) if declared && !implicit_locals.empty?
            result = view._run(method_name, self, locals, ::ActionView::OutputBuffer.new, add_to_stack:, has_strict_locals: strict_locals?, &block)
            result.is_a?(::ActionView::OutputBuffer) ? result.to_s : result
          rescue => error
            handle_render_error(view, error)
          end
        end
      end

      NO_LOCALS = [].freeze #: Array[Symbol]

      PATH = Linker::FastPath.new(:partials) #: Linker::FastPath
      PATH.replaces "ActionView::Renderer", with: Renderer
      PATH.replaces "ActionView::Template", with: Template

      RENDERER = PATH.guard({"ActionView::Renderer" => %i[collection_from_options collection_from_object]}) #: Linker::Guard
      TEMPLATE = PATH.guard({"ActionView::Template" => %i[instrument_render_template instrument_payload]}) #: Linker::Guard

      RENDERERS = %w[Partial Object Collection].map { |kind| "ActionView::#{kind}Renderer" }.freeze
      ITERATORS = %w[Same Preload Mixed].map { |kind| "ActionView::CollectionRenderer::#{kind}CollectionIterator" }.freeze
      # Rails' own definitions of these call `super`, so a module that is merely included can take part.
      CHAINED = %i[initialize template_keys render_partial_template each_with_info].freeze

      PATH.assumptions.tap do |assume|
        assume.skips "ActiveSupport::Notifications.", :instrument
        assume.skips "ActionView::AbstractRenderer", :initialize
        assume.skips "ActionView::CollectionRenderer::CollectionIterator", :initialize
        # Each class by name, since a gem may patch one alone.
        shared = %i[initialize extract_details find_template build_rendered_template]
        derived = %i[local_variable partial_path merge_prefix_into_object_path]
        single = %i[render template_keys render_partial_template]
        assume.skips "ActionView::PartialRenderer", *shared, *single
        assume.skips "ActionView::ObjectRenderer", *shared, *single, *derived, :render_object_with_partial, :render_object_derive_partial
        assume.skips "ActionView::CollectionRenderer", *shared, *derived, :render_collection_with_partial, :render_collection_derive_partial,
          :retrieve_variable, :render_collection, :collection_with_template, :cache_collection_render, :will_cache?, :build_rendered_collection
        RENDERERS.each { |renderer| assume.skips "#{renderer}.", :new }
        ITERATORS.each { |iterator| assume.skips iterator, :initialize, :each_with_info, :length, :size, :preload! }

        chains = (RENDERERS + ITERATORS).to_h { |name| [name, CHAINED] }
        assume.expects("only Rails' modules take part in rendering a partial", watching: chains) do
          chains.keys.flat_map { |name| Linker::Definition.resolve(name).ancestors - ::Object.ancestors }.all? do |mod|
            mod.name&.start_with?("ActionView::") || CHAINED.none? { |name| mod.method_defined?(name) || mod.private_method_defined?(name) }
          end
        end
      end
    end
  end
end
