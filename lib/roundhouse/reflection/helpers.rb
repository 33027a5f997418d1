# frozen_string_literal: true

require_relative "source"

module Roundhouse
  module Reflection
    # Finds the Ruby files whose code runs on a view: helpers and components, of the app and its engines.
    module Helpers
      #: (untyped, Roots) -> Array[Source]
      def self.all(app, roots)
        engines = [app, *app.railties.grep(::Rails::Engine)]
        directories = engines.flat_map { |engine| [*engine.paths["app/helpers"].expanded, engine.root.join("app/components").to_s] }
        paths = directories.flat_map { |directory| Dir.glob("**/*.rb", base: directory).map { |file| File.join(directory, file) } }
        paths.filter_map do |path|
          name = roots.name_of(path)
          source(name, path) if name && File.file?(path)
        end
      end

      #: (String, String) -> Source
      def self.source(name, path)
        Source.new(name:, path:, kind: :helper, ruby: File.binread(path).force_encoding(Encoding::UTF_8))
      end
    end
  end
end
