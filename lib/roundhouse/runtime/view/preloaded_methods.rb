# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Templates' methods, compiled before the server forks and waiting for the templates that Rails will make.
    #
    # They are compiled from templates of our own. A lookup in Rails' resolvers would fix the handlers, formats, locales
    # and files that they know as of boot, and would ask the I18n backend, which may be a database.
    class PreloadedMethods
      # @rbs @entries: Hash[Array[untyped], Entry]

      # One method. It serves a template only if that turns out to have the very same Ruby.
      class Entry
        # @rbs @container: Module
        # @rbs @digest: String?

        attr_reader :name #: String

        #: (Module, String) -> void
        def initialize(container, name)
          @container, @name, @digest = container, name, nil
        end

        # The Ruby that Rails has still to evaluate, for the method to be that of `ruby`.
        #: (String) -> String
        def outstanding(ruby)
          compiled, @digest = @digest, Native.digest(ruby)
          return "" if compiled == @digest

          @container.remove_method(name) if compiled
          ruby
        end
      end

      #: () -> void
      def initialize
        @entries = {}
      end

      # The block compiles the template with its entry.
      #: (String, String, Array[String], Module) { (untyped, Entry) -> void } -> void
      def add(root, path, locals, container)
        template = template_at(root, path, locals)
        key = key_for(template, container)
        return if @entries.key?(key)

        entry = Entry.new(container, template.method_name)
        yield template, entry
        @entries[key] = entry
      end

      #: (untyped, Module) -> Entry?
      def take(template, container) = @entries.delete(key_for(template, container))

      private

      #: (untyped, Module) -> Array[untyped]
      def key_for(template, container) = [container, template.identifier, template.virtual_path, template.locals]

      # Reads `name.locale.format+variant.handler`. If Rails reads a name otherwise, the method is merely never used.
      #: (String, String, Array[String]) -> untyped
      def template_at(root, path, locals)
        directory, slash, file = path.delete_prefix("#{root}/").rpartition("/")
        name, *details, handler = file.split(".")
        format, variant = details.last&.split("+")&.map(&:to_sym)
        format = nil unless ::ActionView::Template::Types.symbols.include?(format)
        details = ::ActionView::TemplateDetails.new(nil, handler&.to_sym, format, variant)
        source = ::ActionView::Template::Sources::File.new(path)
        ::ActionView::UnboundTemplate.new(source, path, details:, virtual_path: "#{directory}#{slash}#{name}").bind_locals(locals)
      end
    end
  end
end
