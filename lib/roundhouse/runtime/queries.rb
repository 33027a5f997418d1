# frozen_string_literal: true

require_relative "../rails_version"
require_relative "queries/relations"
require_relative "queries/scopes"
require_relative "queries/conditions"
require_relative "queries/orders"
require_relative "queries/merges"
require_relative "queries/plans"
require_relative "queries/terminals"
require_relative "queries/cache_keys"
require_relative "queries/finders"

module Roundhouse
  module Runtime
    add Queries::Relations, Queries::Scopes, Queries::Conditions, Queries::Orders, Queries::Merges, needs: "ActiveRecord"
    add Queries::Plans, Queries::Terminals, Queries::CacheKeys, needs: "ActiveRecord"
    add Queries::Finders, needs: "ActiveRecord" if RailsVersion.cached_statements_know_retry?
  end
end
