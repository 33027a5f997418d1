# frozen_string_literal: true

require_relative "../events/notifications"

module Roundhouse
  module Runtime
    module Statements
      # `sql.active_record`, while its only listener is the one that totals a request's database time. That one reads little of the payload.
      module QueryEvents
        EVENT = "sql.active_record"
        KEPT = RailsVersion.adapter_keeps_instrumenter? #: bool

        module Adapter
          private

          # It takes what any version's does. A splat would cost an object for each statement.
          #: (untyped, ?untyped, ?untyped, ?untyped, ?untyped, ?async: untyped, ?allow_retry: untyped) { (untyped) -> untyped } -> untyped
          def log(sql, name = "SQL", binds = [], values = [], statement = nil, async: false, allow_retry: false, &)
            listeners = QueryEvents.totalling(KEPT ? @instrumenter : instrumenter) if !async && PATH.active?
            unless listeners
              return _roundhouse_stock_log(sql, name, binds, values, async:, allow_retry:, &) if RailsVersion.logs_retries?
              return _roundhouse_stock_log(sql, name, binds, values, statement, async:, &) if KEPT

              return _roundhouse_stock_log(sql, name, binds, values, async:, &)
            end

            begin
              payload = {name:}
              listeners.announce(EVENT, nil, payload) { yield payload }
            rescue ::ActiveRecord::StatementInvalid => error
              raise error.set_query(sql, binds)
            end
          end
        end

        PATH = Linker::FastPath.new(:query_events) #: Linker::FastPath
        PATH.assumptions.loads "ActiveRecord::RuntimeRegistry"
        PATH.replaces "ActiveRecord::ConnectionAdapters::AbstractAdapter", with: Adapter
        PATH.on_change { @timer = nil }
        if RailsVersion.runtime_registry_subscribes_itself?
          PATH.assumptions.skips "ActiveRecord::RuntimeRegistry.", :call
        else
          PATH.assumptions.inlines("ActiveRecord::RuntimeRegistry", :subscriber) { subscriber }
        end

        # The event's listeners, if Rails' own is the only one.
        #: (untyped) -> Events::Listeners?
        def self.totalling(instrumenter)
          return unless Events::Notifications::INSTRUMENTER.covers?(instrumenter)

          listeners = Events::Notifications.listeners(instrumenter.instance_variable_get(:@notifier), EVENT)
          timer = listeners&.timer
          listeners if timer&.equal?(@timer ||= subscriber || false)
        end

        #: () -> untyped
        def self.subscriber
          return ::ActiveRecord::RuntimeRegistry if RailsVersion.runtime_registry_subscribes_itself?

          file, = ::ActiveRecord::RuntimeRegistry.method(:reset_runtimes).source_location
          ::ActiveSupport::Notifications.notifier.all_listeners_for(EVENT).map(&:delegate).grep(Proc).find { |block| block.source_location&.first == file }
        end
      end
    end
  end
end
