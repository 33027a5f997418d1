# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Events
      # Before Rails 8.1, the subscriber that collects statements for `explain` hears every query, and ignores it outside `explain`.
      module Explaining
        PATH = Linker::FastPath.new(:explain_events) #: Linker::FastPath
        PATH.on_change { Notifications.forget }

        SUBSCRIBER = PATH.guard({"ActiveRecord::ExplainSubscriber" => %i[start finish]}) #: Linker::Guard

        #: (untyped) -> bool
        def self.owns?(subscriber) = PATHS.include?(PATH) && subscriber.instance_of?(::ActiveRecord::ExplainSubscriber) && SUBSCRIBER.covers?(subscriber)

        #: () -> bool
        def self.idle? = PATH.active? && !::ActiveRecord::ExplainRegistry.collect?
      end
    end
  end
end
