# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Finds what cached templates render before the server forks. That means compiling and parsing each one,
    # which Rails would do in every worker, and again for each locale and list of formats.
    #
    # The digests themselves are left to the request. Rails' depend on its view paths, and on which
    # template of a cycle was asked for first; and a missing partial is logged to it.
    module DependencyScans
      TRACKERS = "ActionView::DependencyTracker"
      CACHES = /\bcache(?:d|_if|_unless)?\b/ #: Regexp

      # The source is part of the key, so scans outlast a relink, and an edited template is scanned afresh.
      # @rbs skip
      Key = Data.define(:tracker, :parser, :name, :handler, :format, :source)

      module Tracker
        private

        #: () -> Array[String]
        def render_dependencies
          key = DependencyScans.key(self, @parser_class, name, template)
          found = DependencyScans.fetch(key) { _roundhouse_stock_render_dependencies } if key
          PATH.verified(found) { _roundhouse_stock_render_dependencies } || _roundhouse_stock_render_dependencies
        end
      end

      PATH = Linker::FastPath.new(:dependency_scans) #: Linker::FastPath
      # It chooses the names that templates are scanned under. It comes first because, before Rails 8.1, it loads the trackers.
      PATH.assumptions.replaces "ActionView::Digestor.", :tree
      PATH.replaces "#{TRACKERS}::ERBTracker", with: Tracker
      PATH.replaces "#{TRACKERS}::RubyTracker", with: Tracker
      PATH.assumptions.tap do |assume|
        assume.skips "#{TRACKERS}::ERBTracker", :source, :directory, :add_dependencies, :add_dynamic_dependency, :add_static_dependency
        assume.skips "ActionView::RenderParser::Default", :initialize, :render_calls
      end

      # A gem that rewrites views does so in these, and may not do the same each time.
      TEMPLATE = PATH.guard({"ActionView::Template" => %i[source encode!]}) #: Linker::Guard
      HANDLER = PATH.guard({"ActionView::Template::Handlers::ERB" => %i[call]}) #: Linker::Guard

      @scans = {}
      @recording = nil

      #: () -> void
      def self.prepare
        caching = Runtime.view_classes.keys.select { |renderer| renderer.try(:perform_caching) } #: Array[untyped]
        scan(caching.flat_map { |renderer| renderer.view_paths.to_a }.uniq.grep(::ActionView::FileSystemResolver))
      end

      # Scans each template that mentions `cache`, and all that those render.
      #: (Array[untyped]) -> void
      def self.scan(resolvers)
        @recording = Thread.current
        finder = ::ActionView::LookupContext.new(resolvers)
        paths = resolvers.flat_map { |resolver| caching_paths(resolver) }.uniq
        paths.each { |path| paths.concat(rendered_by(path, finder) - paths) }
      ensure
        @recording = nil
      end

      #: (untyped, untyped, untyped, untyped) -> Key?
      def self.key(tracker, parser, name, template)
        # A subclass may scan in its own way. `encode!` edits a source that is held in memory, and the digest sees the edit.
        return unless TEMPLATE.covers?(template) && HANDLER.covers?(template.handler) && stock?(Native.class_of(tracker)) &&
          ::ActionView::Template::Sources::File === template.instance_variable_get(:@source)

        Key.new(tracker.class, parser, name.dup, template.handler, template.format, template.source)
      end

      # Nothing is added once the app is serving, so the table is as small as the app's views.
      #: (Key) { () -> Array[String] } -> Array[String]?
      def self.fetch(key)
        @scans[key] ||= yield if Thread.current.equal?(@recording)
        @scans[key]&.map(&:dup)
      end

      #: (Class) -> bool
      def self.stock?(tracker)
        tracker.equal?(::ActionView::DependencyTracker::ERBTracker) || tracker.equal?(::ActionView::DependencyTracker::RubyTracker)
      end

      #: (untyped) -> Array[String]
      def self.caching_paths(resolver)
        Dir.glob("**/*.erb", base: resolver.path).filter_map do |file|
          file.sub(%r{\.[^/]*\z}, "") if CACHES.match?(File.binread(File.join(resolver.path, file)))
        rescue SystemCallError
          next
        end
      end

      # The virtual paths of the partials. Rails scans a partial under its name both with and without the underscore.
      #: (String, untyped) -> Array[String]
      def self.rendered_by(virtual_path, finder)
        path = ::ActionView::TemplatePath.parse(virtual_path)
        templates = finder.disable_cache { finder.find_all(path.name, [path.prefix], path.partial?) }
        templates.select { |template| TEMPLATE.covers?(template) && HANDLER.covers?(template.handler) }
          .product([virtual_path, virtual_path.gsub("/_", "/")].uniq)
          .flat_map { |template, name| ::ActionView::DependencyTracker.find_dependencies(name, template, finder.view_paths) }
          .map { |name| name.sub(%r{(\A|/)_?([^/]*)\z}, '\1_\2') }.uniq
      rescue StandardError, ScriptError
        [] # Rails reports it when the template is first digested.
      end
      private_class_method :stock?, :caching_paths, :rendered_by
    end
  end
end
