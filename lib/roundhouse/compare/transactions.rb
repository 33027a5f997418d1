# frozen_string_literal: true

require_relative "../error"
require_relative "sequences"

module Roundhouse
  module Compare
    # Rolls back whatever a block writes, as Rails' transactional tests do: `after_commit` still runs.
    class Transactions
      # @rbs @rewind_sequences: bool
      # @rbs @wanted: ^(untyped) -> boolish

      # The block picks the database configurations to cover.
      #: (rewind_sequences: bool) { (untyped) -> boolish } -> void
      def initialize(rewind_sequences:, &wanted)
        @rewind_sequences = rewind_sequences
        @wanted = wanted
      end

      #: () -> bool
      def any? = pools.any?

      #: [T] () { () -> T } -> T
      def rolled_back
        pinned = [] #: Array[untyped]
        leased = pools.select(&:active_connection?)
        sequences = pools.filter_map { |pool| Sequences.new(pool) if @rewind_sequences && Sequences.in?(pool) }
        pin_new_pools(pinned)
        # A model that loads during a request may open another database.
        subscriber = ::ActiveSupport::Notifications.subscribe("!connection.active_record") { |*| pin_new_pools(pinned) }
        yield
      ensure
        ::ActiveSupport::Notifications.unsubscribe(subscriber) if subscriber
        pinned&.each(&:unpin_connection!)
        # Unpinning gives the connection back, though the caller may have a transaction of its own on it.
        leased&.each(&:lease_connection)
        sequences&.each(&:rewind)
      end

      private

      #: (Array[untyped]) -> void
      def pin_new_pools(pinned)
        (pools - pinned).each do |pool|
          pool.pin_connection!(true)
          pinned << pool
        rescue ::ActiveRecord::ActiveRecordError => error
          raise Error, "could not open a transaction on the #{pool.db_config.name} database.\n#{error.class}: #{error.message}"
        end
      end

      #: () -> Array[untyped]
      def pools
        return [] unless defined?(::ActiveRecord::Base)

        all = ::ActiveRecord::Base.connection_handler.connection_pool_list(:all).uniq
        all.select { |pool| !pool.db_config.replica? && @wanted.call(pool.db_config) }
      end
    end
  end
end
