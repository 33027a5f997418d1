# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Roda finds the template for `view(name, locals: …)` and for every `partial` anew on each call: it builds the options, expands
    # the path and checks it. This remembers the template that it found.
    module RodaViews
      RENDER = "Roda::RodaPlugins::Render::InstanceMethods"
      # For each app. A name may come from a request.
      LIMIT = 4096

      module Rendering
        #: (untyped, ?untyped) ?{ () -> untyped } -> untyped
        def view(template, opts = (plain = true), &block)
          return _roundhouse_stock_view(template, &block) if plain

          page = RodaViews.template(self, :view, template, opts) { retrieve_template(parse_template_opts(template, opts)) }
          layout = RodaViews.layout(self) { view_layout_opts(opts)&.then { |found| retrieve_template(found) } } if page
          return _roundhouse_stock_view(template, opts, &block) unless layout

          content = page.render(self, opts[:locals] || ::Roda::RodaPlugins::OPTS, &block)
          layout.render(self, ::Roda::RodaPlugins::OPTS) { content }
        end
      end

      PATH = Linker::FastPath.new(:views) #: Linker::FastPath
      PATH.replaces RENDER, with: Rendering
      SCOPE = PATH.guard({
        RENDER => %i[
          render_template render_template_opts parse_template_opts retrieve_template find_template cached_template
          template_path template_name view_layout_opts render_layout_opts render_opts
        ]
      }) #: Linker::Guard
      PATH.on_change { @templates = {}.compare_by_identity }

      # Nil unless the options are locals alone. An app that is not frozen may yet change its settings.
      #: (untyped, Symbol, untyped, untyped) { () -> untyped } -> untyped
      def self.template(scope, kind, name, opts)
        return unless name.instance_of?(String) || Symbol === name
        return unless opts.instance_of?(Hash) && opts.size == (opts.key?(:locals) ? 1 : 0)
        return unless SCOPE.covers?(scope) && scope.class.frozen?

        known = table(scope)[kind]
        known[name] || yield.tap { |template| known[name] = template if known.size < LIMIT }
      end

      # Nil for a layout that has options of its own.
      #: (untyped) { () -> untyped } -> untyped
      def self.layout(scope) = table(scope)[:layout] ||= (yield if scope.render_opts[:optimize_layout])

      #: (untyped) -> Hash[Symbol, untyped]
      def self.table(scope) = @templates[scope.class] ||= {view: {}, partial: {}}

      private_class_method :table
    end

    module RodaPartials
      PARTIALS = "Roda::RodaPlugins::Partials::InstanceMethods"

      module Rendering
        #: (untyped, ?untyped) -> untyped
        def partial(template, opts = ::Roda::RodaPlugins::OPTS)
          if template.instance_of?(String) && SCOPE.covers?(self)
            found = RodaViews.template(self, :partial, template, opts) { retrieve_template({template: partial_template_name(template)}) }
          end
          found ? found.render(self, opts[:locals] || ::Roda::RodaPlugins::OPTS) : _roundhouse_stock_partial(template, opts)
        end
      end

      PATH = Linker::FastPath.new(:roda_partials) #: Linker::FastPath
      PATH.replaces PARTIALS, with: Rendering
      SCOPE = PATH.guard({PARTIALS => %i[partial_template_name]}) #: Linker::Guard
    end
  end
end
