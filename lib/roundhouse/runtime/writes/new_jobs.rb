# frozen_string_literal: true

require_relative "../middleware/request_ids"

module Roundhouse
  module Runtime
    module Writes
      # A new job's id and the name of its queue. The id's bytes are drawn as `SecureRandom.uuid` draws them.
      module NewJobs
        module Core
          private

          #: (*untyped) -> void
          def initialize(*arguments)
            PATH.active? ? _roundhouse_start(arguments) : _roundhouse_stock_initialize(*arguments)
          end
          ruby2_keywords :initialize

          #: (Array[untyped]) -> void
          def _roundhouse_start(arguments)
            @arguments = arguments
            @job_id = Native.uuid(::SecureRandom.random_bytes(16), Middleware::RequestIds::SAMPLE)
            @queue_name = self.class.queue_name
            @scheduled_at = nil
            @priority = self.class.priority
            @executions = 0
            @exception_executions = {}
            @timezone = ::Time.zone&.name
          end
        end

        module QueueNames
          #: (untyped) -> String
          def queue_name_from_part(part)
            (Strings.ascii?(part) && PATH.active? && queue_name_prefix.nil?) ? -part : _roundhouse_stock_queue_name_from_part(part)
          end
        end

        PATH = Linker::FastPath.new(:new_jobs) #: Linker::FastPath
        PATH.assumptions.loads "ActiveJob::Base"
        PATH.replaces "ActiveJob::Core", with: Core
        PATH.replaces "ActiveJob::QueueName::ClassMethods", with: QueueNames
        PATH.assumptions.include(Middleware::RequestIds::PATH.assumptions)
      end
    end
  end
end
