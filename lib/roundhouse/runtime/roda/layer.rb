# frozen_string_literal: true

require "roda/plugins/_optimized_matching"
require_relative "../sequel/datasets"
require_relative "../sequel/rows"
require_relative "../sequel/timestamps"
require_relative "route_csrf"
require_relative "views"

module Roundhouse
  # The paths for what a loaded Roda app turns out to use.
  module Runtime
    add RodaViews, needs: "Roda::RodaPlugins::Render"
    add RodaPartials, needs: "Roda::RodaPlugins::Partials"
    add RouteCsrf, needs: "Roda::RodaPlugins::RouteCsrf"
    add Datasets, SequelTimestamps, needs: "Sequel::Dataset"
    add SequelRows, needs: "Sequel::SQLite::Dataset"
  end
end
