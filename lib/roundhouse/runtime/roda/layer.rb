# frozen_string_literal: true

require "roda/plugins/_optimized_matching"
require "roda/plugins/all_verbs"
require_relative "../sequel/datasets"
require_relative "../sequel/fields"
require_relative "../sequel/rows"
require_relative "../sequel/timestamps"
require_relative "../sequel/validations"
require_relative "locals"
require_relative "route_csrf"
require_relative "views"

module Roundhouse
  # The paths for what a loaded Roda app turns out to use.
  module Runtime
    add RodaViews, RodaLocals, needs: "Roda::RodaPlugins::Render"
    add RodaPartials, needs: "Roda::RodaPlugins::Partials"
    add RouteCsrf, needs: "Roda::RodaPlugins::RouteCsrf"
    add Datasets, SequelTimestamps, needs: "Sequel::Dataset"
    add SequelFields, needs: "Sequel::Model"
    add SequelValidations, needs: "Sequel::Plugins::ValidationHelpers"
    add SequelRows, needs: "Sequel::SQLite::Dataset"
  end
end
