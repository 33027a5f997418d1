# frozen_string_literal: true

require_relative "../description"

module Roundhouse
  module Compare
    module Recorders
      # Each statement with its binds, query cache hits included.
      class Sql
        # @rbs @journal: Journal

        # Reading the schema and setting up a connection happen once, whenever a process first needs them.
        #: (Hash[Symbol, untyped]) -> bool
        def self.housekeeping?(payload) = payload[:name] == "SCHEMA"

        #: (Journal) -> void
        def initialize(journal)
          @journal = journal
        end

        #: (Patches) -> void
        def install(patches)
          subscriber = ::ActiveSupport::Notifications.monotonic_subscribe("sql.active_record") do |_name, _start, _finish, _id, payload|
            @journal.record(:sql) { describe(payload) } unless Sql.housekeeping?(payload)
          end
          patches.on_undo { ::ActiveSupport::Notifications.unsubscribe(subscriber) }
        end

        private

        #: (Hash[Symbol, untyped]) -> String
        def describe(payload)
          binds = payload[:type_casted_binds]
          binds = binds.call if binds.respond_to?(:call)
          parts = [("CACHE" if payload[:cached]), "#{payload[:name] || "SQL"}:", payload[:sql]]
          parts << Description.of(binds, depth: 2) unless binds.nil? || binds.empty?
          parts.compact.map(&:b).join(" ")
        end
      end
    end
  end
end
