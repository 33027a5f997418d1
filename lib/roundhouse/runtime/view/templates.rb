# frozen_string_literal: true

require_relative "../../template_ruby"
require_relative "preloaded_methods"

module Roundhouse
  module Runtime
    # Has Rails compile a template's lowered Ruby in place of its own, and do so before the server forks.
    module Templates
      module Template
        private

        #: () -> String
        def compiled_source
          ruby = _roundhouse_stock_compiled_source
          ruby = Templates.lower(self, ruby) if PATH.linked?
          @roundhouse_preloaded&.outstanding(ruby) || ruby
        end

        # Rails still does all of its compiling on the first render, short of evaluating Ruby that it already has.
        # So its events and gems' hooks come when they always did, and a setting or file changed since boot is obeyed.
        #: (Module) -> untyped
        def compile(container)
          # A name that has been given out cannot be exchanged for the preloaded method's.
          preloaded = Templates.take_preloaded(self, container) unless @method_name
          preloaded ? Templates.compile(self, container, preloaded) : _roundhouse_stock_compile(container)
        end
      end

      PATH = Linker::FastPath.new(:templates, passive: true) #: Linker::FastPath
      PATH.replaces "ActionView::Template", with: Template
      PATH.assumptions.skips "ActionView::Template", :locals_code, :offset

      # An override of either would see that the method was compiled earlier.
      PRELOADABLE = PATH.guard({"ActionView::Template" => %i[compiled_source method_name]}) #: Linker::Guard

      @lowered = {}
      @preloaded = PreloadedMethods.new

      #: (Array[Tree::Lowered]) -> void
      def self.use(files)
        @lowered = @lowered.merge(files.to_h { |file| [file.key, file] })
      end

      # A template is recognised by the Ruby that its handler wrote, so an edit, another format
      # or a gem that rewrites views all leave it as it is. Lowered Ruby is UTF-8, and so would its literals be.
      #: (untyped, String) -> String
      def self.lower(template, ruby)
        return ruby unless ruby.encoding == Encoding::UTF_8

        form = TemplateRuby.new(template)
        file = @lowered[Native.digest(form.portable(ruby))]
        (file && !file.shadowing.intersect?(template.locals.to_a.map(&:to_s))) ? form.bound(file.ruby) : ruby
      end

      #: (Hash[String, Array[Array[String]]], ?view_roots: Array[String]) -> void
      def self.preload(locals_by_path, view_roots: ::ActionView::PathRegistry.all_file_system_resolvers.map(&:path))
        return unless PRELOADABLE.covers_class?(::ActionView::Template)

        container = ::ActionView::LookupContext::DetailsKey.view_context_class
        TemplateRuby.quietly do
          locals_by_path.each do |path, sets|
            view_roots.select { |root| path.start_with?("#{root}/") }.product(sets) do |root, locals|
              @preloaded.add(root, path, locals, container) { |template, entry| compile(template, container, entry) }
            rescue StandardError, ScriptError
              next # Rails reports it when the template is first rendered.
            end
          end
        end
      end

      #: (untyped, Module) -> PreloadedMethods::Entry?
      def self.take_preloaded(template, container)
        @preloaded.take(template, container) if PRELOADABLE.covers?(template)
      end

      #: (untyped, Module, PreloadedMethods::Entry) -> untyped
      def self.compile(template, container, preloaded)
        template.instance_variable_set(:@method_name, preloaded.name)
        template.instance_variable_set(:@roundhouse_preloaded, preloaded)
        template.__send__(:_roundhouse_stock_compile, container)
      ensure
        template.remove_instance_variable(:@roundhouse_preloaded)
      end
    end
  end
end
