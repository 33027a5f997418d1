# frozen_string_literal: true

require_relative "../../template_ruby"

module Roundhouse
  module Runtime
    # Has Rails compile a template's lowered Ruby in place of its own, and do so before the server forks.
    module Templates
      # A method that is already in `container`, compiled from Ruby with this digest.
      class Preloaded
        attr_reader :strict_local_keys #: Array[Symbol]?

        #: (Module, String, Array[Symbol]?) -> void
        def initialize(container, digest, strict_local_keys)
          @container, @digest, @strict_local_keys = container, digest, strict_local_keys
        end

        # The block returns the template's Ruby as it is now. A setting or the file may have changed since boot.
        #: (Module) { () -> String } -> bool
        def serves?(container) = @container.equal?(container) && @digest == Native.digest(yield)
      end

      module Template
        private

        #: () -> String
        def compiled_source
          ruby = _roundhouse_stock_compiled_source
          ruby = Templates.lower(self, ruby) if PATH.linked?
          @roundhouse_digest = Native.digest(ruby) if defined?(@roundhouse_digest)
          ruby
        end

        # Rails still calls this on the first render, so its events and gems' hooks come when they always did.
        #: (Module) -> void
        def compile(container)
          preloaded = Templates.take_preloaded(self)
          return _roundhouse_stock_compile(container) unless preloaded&.serves?(container) { compiled_source }

          @strict_local_keys = preloaded.strict_local_keys
        end
      end

      PATH = Linker::FastPath.new(:templates, passive: true)
      PATH.replaces "ActionView::Template", with: Template
      PATH.assumptions.skips "ActionView::Template", :locals_code, :offset

      @lowered = {}
      @preloaded = {}.compare_by_identity

      class << self
        #: (Array[Tree::Lowered]) -> void
        def use(files)
          @lowered = @lowered.merge(files.to_h { |file| [file.key, file] })
        end

        # A template is recognised by the Ruby that its handler wrote, so an edit, another format
        # or a gem that rewrites views all leave it as it is.
        #: (untyped, String) -> String
        def lower(template, ruby)
          form = TemplateRuby.new(template)
          file = @lowered[Native.digest(form.portable(ruby))]
          (file && !file.shadowing.intersect?(template.locals || [])) ? form.bound(file.ruby) : ruby
        end

        #: (untyped) -> Preloaded?
        def take_preloaded(template) = @preloaded.delete(template)

        #: (Hash[String, Array[Array[String]]]) -> void
        def preload(locals_by_path)
          container = ::ActionView::LookupContext::DetailsKey.view_context_class
          TemplateRuby.quietly do
            locals_by_path.each do |path, sets|
              sets.each { |locals| shared_templates(path, locals.map(&:to_sym)).each { |template| precompile(template, container) } }
            rescue StandardError, ScriptError
              next # Rails reports it when the template is first rendered.
            end
          end
        end

        private

        # The very objects that Rails' resolvers will hand to requests.
        #: (String, Array[Symbol]) -> Array[untyped]
        def shared_templates(path, locals)
          resolvers = ::ActionView::PathRegistry.all_file_system_resolvers.select { |resolver| path.start_with?("#{resolver.path}/") }
          resolvers.flat_map do |resolver|
            unbound = resolver.__send__(:build_unbound_template, path)
            name = ::ActionView::TemplatePath.parse(unbound.virtual_path)
            details = {locale: [unbound.locale], handlers: [unbound.handler], formats: [unbound.format], variants: [unbound.variant]}
            key = ::ActionView::TemplateDetails::Requested.new(**details)
            resolver.find_all(name.name, name.prefix, name.partial?, details, key, locals).select { |template| template.identifier == path }
          end
        end

        # On a copy with the same method name: Deface changes a template as it compiles, and cannot do so twice.
        #: (untyped, Module) -> void
        def precompile(template, container)
          return if @preloaded.key?(template) || container.method_defined?(template.method_name)

          copy = template.dup
          copy.instance_variable_set(:@roundhouse_digest, nil)
          copy.__send__(:compile, container)
          digest, keys = %i[@roundhouse_digest @strict_local_keys].map { |name| copy.instance_variable_get(name) }
          @preloaded[template] = Preloaded.new(container, digest, keys)
        end
      end
    end
  end
end
