# frozen_string_literal: true

require_relative "assets/asset_paths"
require_relative "assets/asset_tags"
require_relative "assets/csrf_tags"
require_relative "assets/global_ids"
require_relative "assets/importmap_tags"
require_relative "assets/propshaft_assets"
require_relative "assets/stream_names"
require_relative "assets/stylesheets"
require_relative "assets/turbo_tags"

module Roundhouse
  module Runtime
    add AssetPaths, AssetTags, CsrfTags
    add PropshaftAssets, needs: "Propshaft::Helper"
    add Stylesheets, needs: "Propshaft::Manifest" # Propshaft 1.1 has none, and passes all its sheets to Rails at once.
    add ImportmapTags, needs: "Importmap::Engine"
    add TurboTags, StreamNames, needs: "Turbo::Engine"
    add GlobalIds, needs: "GlobalID"
  end
end
