# frozen_string_literal: true

require_relative "../description"
require_relative "../masks"
require_relative "sql"

module Roundhouse
  module Compare
    module Recorders
      # Every public notification, and Rails 8.1's structured events. It is off by default,
      # because an unknown subscriber can move rendering off the path that production takes.
      class Events
        # @rbs @journal: Journal

        PUBLIC = /\A[^!]/
        TIMING_KEY = /runtime\z|duration|_ms\z|\Aallocations\z|\Alock_wait\z/

        #: (Journal) -> void
        def initialize(journal)
          @journal = journal
        end

        #: (Patches) -> void
        def install(patches)
          subscriber = ::ActiveSupport::Notifications.subscribe(PUBLIC, self)
          patches.on_undo { ::ActiveSupport::Notifications.unsubscribe(subscriber) }
          return unless ::Rails.respond_to?(:event)

          ::Rails.event.subscribe(self)
          patches.on_undo { ::Rails.event.unsubscribe(self) }
        end

        #: (String, untyped, untyped) -> void
        def start(name, _id, payload)
          @journal.record(:events) { "start #{name}" } unless housekeeping?(name, payload)
        end

        #: (String, untyped, untyped) -> void
        def finish(name, _id, payload)
          @journal.record(:events) { "finish #{name} #{describe(payload)}" } unless housekeeping?(name, payload)
        end

        #: (Hash[Symbol, untyped]) -> void
        def emit(event)
          @journal.record(:events) { "emit #{event[:name]} #{describe(event[:payload])}" }
        end

        private

        #: (String, untyped) -> bool
        def housekeeping?(name, payload)
          name == "sql.active_record" && Sql.housekeeping?(payload)
        end

        #: (untyped) -> String
        def describe(payload)
          payload = payload.to_h { |key, value| [key, TIMING_KEY.match?(key.to_s) ? "#" : value] } if payload.is_a?(Hash)
          Masks.message(Description.of(payload))
        end
      end
    end
  end
end
