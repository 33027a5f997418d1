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

      module RenderingHelper
        #: (?untyped, ?untyped) ?{ (*untyped) -> untyped } -> untyped
        def render(what = {}, locals = {}, &block)
          renderer = @view_renderer
          return _roundhouse_stock_render(what, locals, &block) if block_given? || !HELPER.covers?(self) || !STRAIGHT.covers?(renderer)

          if Hash === what
            usual = PartialRendering.plain?(what, false) && what.key?(:partial) && !what[:formats]
            usual ? PartialRendering.render(renderer.lookup_context, self, what, nil).body : _roundhouse_stock_render(what, locals)
          elsif !(Hash === locals)
            _roundhouse_stock_render(what, locals)
          elsif Native.class_of(what).equal?(String)
            PartialRendering.named(renderer.lookup_context, self, what, locals)
          elsif what.respond_to?(:render_in)
            what.render_in(self)
          else
            PartialRendering.render(renderer.lookup_context, self, {partial: what, locals:}, nil).body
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
            # Rails tells a mistake in strict locals by the frames of its own `_run`.
            if @compiled && @strict_locals.nil? && COMPILED.covers?(self) && RUNNER.covers?(view)
              result = view._roundhouse_run(@roundhouse_method ||= method_name.to_sym, self, locals, _roundhouse_buffer, add_to_stack, &block)
            else
              compile!(view)
              declared = @strict_local_keys
              locals.except!(*(implicit_locals - declared)) if declared && !implicit_locals.empty?
              result = view._run(method_name, self, locals, _roundhouse_buffer, add_to_stack:, has_strict_locals: strict_locals?, &block)
            end
            return result unless result.is_a?(::ActionView::OutputBuffer)

            @roundhouse_size = result.raw_buffer.bytesize
            result.to_s
          rescue => error
            handle_render_error(view, error)
          end
        end

        private

        # With room for a little more than the template wrote last time.
        #: () -> untyped
        def _roundhouse_buffer
          buffer, size = ::ActionView::OutputBuffer.new, @roundhouse_size
          Native.reserve(buffer.raw_buffer, size + size / 8) if size
          buffer
        end
      end

      module View
        #: (Symbol, untyped, untyped, untyped, bool) ?{ (*untyped) -> untyped } -> untyped
        def _roundhouse_run(method, template, locals, buffer, add_to_stack, &)
          outer_buffer, outer_path, outer_template = @output_buffer, @virtual_path, @current_template
          begin
            @current_template = template if add_to_stack
            __send__(method, locals, @output_buffer = buffer, &)
          ensure
            @output_buffer, @virtual_path, @current_template = outer_buffer, outer_path, outer_template
          end
        end
      end

      NO_LOCALS = [].freeze #: Array[Symbol]

      PATH = Linker::FastPath.new(:partials) #: Linker::FastPath
      PATH.replaces "ActionView::Renderer", with: Renderer
      PATH.replaces "ActionView::Template", with: Template
      PATH.replaces "ActionView::Helpers::RenderingHelper", with: RenderingHelper
      PATH.replaces "ActionView::Base", with: View

      RENDERER = PATH.guard({"ActionView::Renderer" => %i[collection_from_options collection_from_object]}) #: Linker::Guard
      TEMPLATE = PATH.guard({"ActionView::Template" => %i[instrument_render_template instrument_payload]}) #: Linker::Guard
      COMPILED = PATH.guard({"ActionView::Template" => %i[compile! method_name strict_locals? strict_locals!]}) #: Linker::Guard
      RUNNER = PATH.guard({"ActionView::Base" => %i[_run], "Kernel" => %i[public_send]}) #: Linker::Guard
      HELPER = PATH.guard({"ActionView::Base" => %i[in_rendering_context view_renderer lookup_context]}) #: Linker::Guard
      STRAIGHT = PATH.guard({
        "ActionView::Renderer" => RENDERER.guarded.values.flatten + %i[render render_to_object render_partial render_partial_to_object lookup_context]
      }) #: Linker::Guard

      RENDERERS = %w[Partial Object Collection].map { |kind| "ActionView::#{kind}Renderer" }.freeze
      ITERATORS = %w[Same Preload Mixed].map { |kind| "ActionView::CollectionRenderer::#{kind}CollectionIterator" }.freeze
      # Rails' own definitions of these call `super`, so a module that is merely included can take part.
      CHAINED = %i[initialize template_keys render_partial_template each_with_info].freeze

      PATH.assumptions.tap do |assume|
        assume.skips "ActiveSupport::Notifications.", :instrument
        assume.skips "String", :render_in
        assume.skips "ActionView::AbstractRenderer", :initialize
        assume.skips "ActionView::AbstractRenderer::RenderedTemplate", :initialize, :body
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
