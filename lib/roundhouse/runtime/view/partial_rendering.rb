# frozen_string_literal: true

require_relative "models"

module Roundhouse
  module Runtime
    # Renders partials without Rails' renderer and iterator objects. It asks the app's objects the same
    # questions in the same order, and sends the same events.
    module PartialRendering
      OPTIONS = %i[partial locals object collection as].to_h { |name| [name, true] }.freeze
      NO_DETAILS = {}.freeze #: Hash[Symbol, untyped]
      # Partial names can come from a request, so the table of their variables stops growing here.
      LIMIT = 4096

      @variables = {}

      # Spacers, caching, layouts around a partial, and lookup details for an object or a collection are left to Rails.
      #: (untyped, bool) -> bool
      def self.plain?(options, block)
        return false unless options.instance_of?(Hash) && !options.default_proc && options.default.nil?

        options.keys.all? { |name| OPTIONS[name] || harmless?(name, options, block) } &&
          ((locals = options[:locals]).nil? || Hash === locals)
      end

      # With a block, `layout:` is only another name for `partial:`. Of any other options, a lone partial reads only the lookup
      # details: Kaminari gives `formats:`, and Jbuilder gives `handlers:` and its locals.
      #: (untyped, Hash[untyped, untyped], bool) -> bool
      def self.harmless?(name, options, block)
        (name == :layout) ? block : String === options[:partial] && !options.key?(:object) && !options.key?(:collection)
      end

      #: (Hash[Symbol, untyped]) -> Hash[Symbol, untyped]
      def self.details_in(options)
        return NO_DETAILS if options.size == (options.key?(:locals) ? 2 : 1)

        details = {}
        ::ActionView::LookupContext.registered_details.each { |name| details[name] = Array(options[name]) if options[name] }
        details
      end

      #: (untyped, untyped, Hash[Symbol, untyped], Proc?) -> untyped
      def self.render(context, view, options, block)
        partial, locals, as = options[:partial], options[:locals] || {}, options[:as]
        named = String === partial
        collection = partial if !named && partial.respond_to?(:to_ary)
        collection ||= options[:collection] || [] if options.key?(:collection)
        if named && !collection && !options.key?(:object)
          return single(view, find(context, partial, locals.keys, details_in(options)), locals, block)
        end

        prefix = context.prefixes.first
        if collection
          named ? named_collection(context, view, partial, collection, locals, as) : derived_collection(context, view, prefix, collection, locals, as)
        elsif named
          object(context, view, partial, options[:object], locals, as, block)
        else
          object(context, view, path_for(partial, context, view, prefix), partial, locals, as, block)
        end
      end

      # The text of `render "name", locals`.
      #: (untyped, untyped, String, Hash[untyped, untyped]) -> untyped
      def self.named(context, view, name, locals) = text(view, find(context, name, locals.keys), locals, nil)

      #: (untyped, String, Array[untyped], ?Hash[Symbol, untyped]) -> untyped
      def self.find(context, path, keys, details = NO_DETAILS)
        context.find_template(path, path.include?("/") ? [] : context.prefixes, true, keys, details)
      end

      #: (untyped, untyped, untyped, Proc?) -> untyped
      def self.single(view, template, locals, block) = ::ActionView::AbstractRenderer::RenderedTemplate.new(text(view, template, locals, block), template)

      #: (untyped, untyped, untyped, Proc?) -> untyped
      def self.text(view, template, locals, block)
        ::ActiveSupport::Notifications.instrument("render_partial.action_view", {identifier: template.identifier, layout: nil, locals:}) do |payload|
          content = template.render(view, locals, add_to_stack: !block) { |*name| view._layout_for(*name, &block) }
          payload[:cache_hit] = view.view_renderer.cache_hits[template.virtual_path]
          content
        end
      end

      #: (untyped, untyped, String, untyped, untyped, untyped, Proc?) -> untyped
      def self.object(context, view, path, object, locals, as, block)
        variable = variables(context, path, as).first
        template = find(context, path, locals.keys << variable)
        locals[variable] = object
        single(view, template, locals, block)
      end

      #: (untyped, untyped, String, untyped, untyped, untyped) -> untyped
      def self.named_collection(context, view, path, collection, locals, as)
        names = variables(context, path, as)
        relation = collection.respond_to?(:preload_associations)
        collection.skip_preloading! if relation && !collection.loaded?
        template = find(context, path, locals.keys.concat(names))

        instrument_collection(context, template.identifier, collection) do |rendered, iteration|
          collection.preload_associations(collection) if relation
          collection.each { |item| rendered << item(view, template, assign(locals, names, item, iteration), names, iteration) }
        end
      end

      #: (untyped, untyped, String?, untyped, untyped, untyped) -> untyped
      def self.derived_collection(context, view, prefix, collection, locals, as)
        paths = collection.map { |item| path_for(item, context, view, prefix) }
        return named_collection(context, view, paths.first, collection, locals, as) if paths.uniq.length == 1

        names = paths.map { |path| variables(context, path, as) }
        instrument_collection(context, nil, collection) do |rendered, iteration|
          templates = {}
          collection.each_with_index do |item, index|
            assign(locals, names[index], item, iteration)
            template = templates[paths[index]] ||= find(context, paths[index], locals.keys.concat(names[index]))
            rendered << item(view, template, locals, names[index], iteration)
          end
        end
      end

      #: (untyped, String?, untyped) { (Array[untyped], untyped) -> void } -> untyped
      def self.instrument_collection(context, identifier, collection)
        count = collection.respond_to?(:length) ? collection.length : collection.size
        renderer = ::ActionView::AbstractRenderer
        ::ActiveSupport::Notifications.instrument("render_collection.action_view", {identifier:, layout: nil, count:}) do
          rendered = []
          yield rendered, ::ActionView::PartialIteration.new(collection.size)
          return renderer::RenderedCollection.empty(context.formats.first) if rendered.empty?

          renderer::RenderedCollection.new(rendered, renderer::RenderedTemplate::EMPTY_SPACER)
        end
      end

      # One hash serves the whole collection, so what one item writes to it the next one sees.
      #: (untyped, Array[Symbol], untyped, untyped) -> untyped
      def self.assign(locals, names, item, iteration)
        locals[names[0]] = item
        locals[names[1]] = iteration.index
        locals[names[2]] = iteration
        locals
      end

      #: (untyped, untyped, untyped, Array[Symbol], untyped) -> untyped
      def self.item(view, template, locals, names, iteration)
        content = template.render(view, locals, implicit_locals: [names[1], names[2]])
        iteration.iterate!
        ::ActionView::AbstractRenderer::RenderedTemplate.new(content, template)
      end

      # The names of a partial's object, counter and iteration. Rails works them out, or raises, the first time.
      #: (untyped, String, untyped) -> Array[Symbol]
      def self.variables(context, path, as)
        known = @variables[path]&.[](as)
        return known if known

        names = ::ActionView::CollectionRenderer.new(context, {as:}).__send__(:retrieve_variable, path).freeze
        cacheable = @variables.size < LIMIT && path.instance_of?(String) && (as.nil? || Symbol === as || as.instance_of?(String))
        by_alias = (@variables[path] ||= {}) if cacheable
        by_alias[as] = names if by_alias && by_alias.size < 16
        names
      end

      # The table of paths under each controller's namespace is Rails' own, and so is the code that fills it.
      #: (untyped, untyped, untyped, String?) -> String
      def self.path_for(object, context, view, prefix)
        model = Models.of(object)
        unless Models.responds?(model, :to_partial_path)
          raise ArgumentError, "'#{model.inspect}' is not an ActiveModel-compatible object. It must implement #to_partial_path."
        end

        path = model.to_partial_path
        return path unless view.prefix_partial_path_with_controller_namespace

        ::ActionView::ObjectRenderer::PREFIXED_PARTIAL_NAMES[prefix][path] ||=
          ::ActionView::ObjectRenderer.new(context, NO_DETAILS).__send__(:merge_prefix_into_object_path, prefix, path.dup)
      end

      private_class_method :harmless?, :details_in, :find, :single, :text, :object, :named_collection, :derived_collection, :instrument_collection, :assign, :item,
        :variables, :path_for
    end
  end
end
