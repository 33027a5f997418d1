# frozen_string_literal: true

require_relative "../template_ruby"
require_relative "source"

module Roundhouse
  module Reflection
    # Finds every template of the app and its engines, and asks its own handler for its Ruby.
    module Templates
      #: (Roots) -> Array[Source]
      def self.all(roots)
        ::ActionView::PathRegistry.all_file_system_resolvers.flat_map { |resolver| in_resolver(resolver, roots) }
      end

      #: (untyped, Roots) -> Array[Source]
      def self.in_resolver(resolver, roots)
        TemplateRuby.quietly do
          resolver.__send__(:template_glob, "**/*").filter_map do |path|
            name = roots.name_of(path)
            unbound = resolver.__send__(:build_unbound_template, path) if name && path.valid_encoding?
            # Editors' backups, such as `show.html.erb~`, have no handler.
            source(name, path, unbound) if name && unbound&.handler
          end
        end
      end

      #: (String, String, untyped) -> Source
      def self.source(name, path, unbound)
        template = unbound.bind_locals([])
        ruby = TemplateRuby.new(template).portable(template.__send__(:compiled_source))
        Source.new(name:, path:, kind: :template, ruby:, first_line: template.__send__(:offset), virtual_path: template.virtual_path)
      rescue StandardError, ScriptError => error
        line = error.try(:lineno) || error.try(:line)
        Source.new(name:, path:, kind: :template, problem: [line.is_a?(Integer) ? line : 1, error.message.scrub.lines.first.to_s.strip])
      end

      private_class_method :source
    end
  end
end
