# frozen_string_literal: true

require_relative "asset_paths"
require_relative "asset_tags"

module Roundhouse
  module Runtime
    # What Propshaft's `stylesheet_link_tag` made of some names, options and settings. It holds for as long as
    # the resolver gives the same paths.
    class StylesheetTags
      # @rbs @files: Array[String]
      # @rbs @paths: Array[String?]
      # @rbs @html: String

      # One list for each stylesheet, or none if they are not preloaded.
      attr_reader :links #: Array[Array[String]]

      # False where a tag depends on the request, and for names that are not bare.
      #: (untyped, untyped, Array[untyped], Hash[untyped, untyped], Integer) -> (StylesheetTags | false)
      def self.record(view, resolver, names, options, settings)
        options = options.stringify_keys
        plan = AssetTags.plan(:_roundhouse_stock_stylesheet_link_tag, ["source", options], settings) unless options.key?("integrity")
        bare = names.map { |name| AssetPaths.bare_name(name) }
        return false unless plan&.constant? && !bare.empty? && bare.all? { |name| name && !name.start_with?("/") }

        files = bare.map { |name| "#{name}#{view.compute_asset_extname(name, {type: :stylesheet})}".freeze }
        paths = files.map { |file| resolver.resolve(file) }
        paths.all? ? new(files, paths, plan, names.map { |name| view.path_to_stylesheet(name, {}) }) : false
      end

      #: (Array[String], Array[String?], AssetTagPlan, Array[String]) -> void
      def initialize(files, paths, plan, urls)
        @files, @paths = files, paths
        links = urls.map { [] } #: Array[Array[String]]
        @html = urls.zip(links).map { |url, own| plan.tag(url, own || []) {} }.join("\n").freeze
        @links = plan.preloads? ? links : []
      end

      #: (untyped) -> bool
      def current?(resolver)
        index = 0
        index += 1 while index < @files.size && resolver.resolve(@files[index]) == @paths[index]
        index == @files.size
      end

      #: () -> untyped
      def html = @html.html_safe
    end
  end
end
