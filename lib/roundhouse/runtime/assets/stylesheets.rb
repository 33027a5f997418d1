# frozen_string_literal: true

require_relative "stylesheet_tags"

module Roundhouse
  module Runtime
    # Propshaft's `stylesheet_link_tag` for precompiled assets, in one step. Nothing of the app's runs until the tags are known.
    module Stylesheets
      PROPSHAFT = "Propshaft::Helper"
      LIMIT = 256

      module Helper
        #: (*untyped) -> untyped
        def stylesheet_link_tag(*sources)
          tags = Stylesheets.tags(self, sources) if Stylesheets.covers?(self)
          return _roundhouse_stock_stylesheet_link_tag(*sources) unless tags

          _secure_subresource_integrity_context? # It works out the client's address, which may raise.
          tags.links.each { |links| send_preload_links_header(links.map(&:dup)) }
          tags.html
        end
      end

      PATH = Linker::FastPath.new(:stylesheets) #: Linker::FastPath
      PATH.replaces PROPSHAFT, with: Helper
      PATH.on_change { @known = Native::Memo.new(LIMIT) }

      VIEW = PATH.guard({
        PROPSHAFT => %i[_build_asset_tags _compute_integrity? app_stylesheets_paths all_stylesheets_paths compute_asset_path],
        AssetPaths::HELPER => %i[path_to_stylesheet path_to_asset]
      }, chains: {stylesheet_link_tag: [PROPSHAFT, AssetTags::HELPER]}) #: Linker::Guard
      RESOLVER = PATH.guard({"Propshaft::Resolver::Static" => %i[resolve digested_path]}) #: Linker::Guard

      # The layers beneath are the ones that can be verified.
      #: (untyped) -> bool
      def self.covers?(view) = VIEW.covers?(view) && AssetTags::VIEW.covers?(view) && AssetPaths::VIEW.covers?(view) && !PATH.verifying?

      #: (untyped, Array[untyped]) -> StylesheetTags?
      def self.tags(view, arguments)
        resolver, config = ::Rails.application.assets.resolver, view.config
        host = AssetPaths.fixed_host(config, AssetTags::NO_OPTIONS) if RESOLVER.covers?(resolver)
        return if host.nil?

        options = arguments.last if Hash === arguments.last
        return if options && !Native.class_of(options).equal?(Hash)

        names = names(view, arguments, options)
        root, settings, known = AssetPaths.relative_url_root(config), AssetTags.style_settings(view), @known
        extension = ::ActionView::Helpers::AssetUrlHelper::ASSET_EXTENSIONS[:stylesheet]
        tags = known[names, options, settings, root, host, extension]
        return if tags == false
        return tags if tags&.current?(resolver)

        tags = StylesheetTags.record(view, resolver, names, options || AssetTags::NO_OPTIONS, settings)
        known[names, options, settings, root, host, extension] = tags
        tags || nil
      end

      #: (untyped, Array[untyped], untyped) -> Array[untyped]
      def self.names(view, arguments, options)
        case arguments[0]
        when :app then view.app_stylesheets_paths
        when :all then view.all_stylesheets_paths
        else options ? arguments.take(arguments.size - 1) : arguments
        end
      end
      private_class_method :names
    end
  end
end
