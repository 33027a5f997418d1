# frozen_string_literal: true

module Roundhouse
  # How the versions differ in connections, statements and writes.
  module RailsVersion
    # Whether a model is told of an attribute that has no writer, through `attribute_writer_missing`.
    #: () -> bool
    def self.missing_writer_hook? = from?(8, 0)

    # Whether an adapter keeps the instrumenter of the thread that made it.
    #: () -> bool
    def self.adapter_keeps_instrumenter? = !from?(8, 0)

    # Whether the registry of database time is itself the subscriber, rather than a block beside it.
    #: () -> bool
    def self.runtime_registry_subscribes_itself? = from?(8, 1)

    # Whether an adapter is handed its driver's connection in `perform_query`.
    #: () -> bool
    def self.adapters_perform_queries? = from?(8, 0)

    # Whether a result knows how many rows its statement changed, and keeps its columns' types in a list.
    #: () -> bool
    def self.results_count_affected_rows? = from?(8, 1)

    # Whether a job's serialized hashes hold their symbols' own frozen names, rather than copies.
    #: () -> bool
    def self.jobs_share_symbol_names? = from?(8, 1)

    # Whether a cached statement knows if it may be retried.
    #: () -> bool
    def self.cached_statements_know_retry? = from?(8, 1)

    # Whether an adapter's `log` is told that a statement may be retried.
    #: () -> bool
    def self.logs_retries? = from?(8, 1)
  end
end
