# frozen_string_literal: true

require_relative "../rails_version"
require_relative "statements/pool_lists"
require_relative "statements/pools"
require_relative "statements/query_events"
require_relative "statements/result_types"
require_relative "statements/select_all"
require_relative "statements/sqlite_rows"
require_relative "statements/sqlite_statements"

module Roundhouse
  module Runtime
    add Statements::Pools, Statements::PoolLists, Statements::QueryEvents, Statements::ResultTypes, needs: "ActiveRecord"
    add Statements::SelectAll, needs: "ActiveRecord" if RailsVersion.query_cache_retries_strings?
    add Statements::SqliteRows, needs: "SQLite3::Statement"
    add_after_boot Statements::SqliteStatements, needs: Statements::SqliteStatements::ADAPTER if RailsVersion.adapters_perform_queries?
    add_after_boot Statements::SqliteResults, needs: Statements::SqliteStatements::ADAPTER if RailsVersion.results_count_affected_rows?
  end
end
