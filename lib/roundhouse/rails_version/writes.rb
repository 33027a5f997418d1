# frozen_string_literal: true

module Roundhouse
  # How the versions differ in validating, saving and enqueuing.
  module RailsVersion
    # Whether `read_attribute_for_validation` is a method that calls `send`, rather than another name for it.
    #: () -> bool
    def self.validation_reader_sends? = ::Rails.gem_version >= Gem::Version.new("8.1.4")

    # Whether a save first applies `ActiveRecord.default_transaction_isolation_level`.
    #: () -> bool
    def self.default_isolation? = from?(8, 1)

    # Whether what an INSERT returns is deserialized before it is assigned.
    #: () -> bool
    def self.deserializes_returned_values? = from?(8, 0)

    # Whether a record notes how its last transaction ended. Patch releases differ.
    #: () -> bool
    def self.records_keep_transaction_status? = ::ActiveRecord::Transactions.method_defined?(:_last_transaction_return_status)

    # Whether a broadcast logger has a formatter of its own, rather than asking its loggers for theirs. Patch releases differ.
    #: () -> bool
    def self.broadcast_keeps_formatter? = ::ActiveSupport::BroadcastLogger.instance_method(:formatter).arity.zero?

    # Whether a job's `raw_enqueue` runs its callbacks, rather than running inside them.
    #: () -> bool
    def self.raw_enqueue_runs_callbacks? = from?(8, 1)
  end
end
