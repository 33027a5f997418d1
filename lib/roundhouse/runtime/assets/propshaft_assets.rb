# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Keeps the pattern behind `stylesheet_link_tag :app`, which Propshaft joins with `Pathname` on every call.
    # The stylesheets that match it still come from the load path.
    module PropshaftAssets
      module Helper
        #: () -> Array[String]
        def app_stylesheets_paths
          return _roundhouse_stock_app_stylesheets_paths unless PATH.active?

          paths = ::Rails.application.assets.load_path.asset_paths_by_glob(PropshaftAssets.stylesheets_under(::Rails.root))
          PATH.verified(paths) { _roundhouse_stock_app_stylesheets_paths }
        end
      end

      PATH = Linker::FastPath.new(:propshaft_assets) #: Linker::FastPath
      PATH.replaces "Propshaft::Helper", with: Helper
      PATH.on_change { @last = nil }

      #: (untyped) -> String
      def self.stylesheets_under(root)
        known, pattern = @last
        return pattern if pattern && root.equal?(known)

        (@last = [root, "#{root.join("app/assets")}/**/*.css".freeze]).last
      end
    end
  end
end
