# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Writes
      # What Active Job puts around each job that it enqueues: a tag for the log, and an event.
      module Enqueues
        LOGGING = "ActiveJob::Logging"
        TAGGED = "ActiveSupport::TaggedLogging"
        TAG = "ActiveJob"

        module Enqueuing
          private

          #: () -> untyped
          def raw_enqueue
            return _roundhouse_stock_raw_enqueue unless JOB.covers?(self) && Enqueues.only_rails?(__callbacks[:enqueue])

            result = nil
            tag_logger do
              name = scheduled_at ? +"enqueue_at.active_job" : +"enqueue.active_job"
              ::ActiveSupport::Notifications.instrument(name, {job: self, adapter: queue_adapter}) do |payload|
                result = _raw_enqueue
                payload[:aborted] = @_halted_callback_hook_called if defined?(@_halted_callback_hook_called)
                @_halted_callback_hook_called = nil
                result
              end
            end
            result
          end
        end

        module Logging
          private

          # Rails reaches the one logger behind its broadcast three times, twice through `method_missing`.
          #: (*untyped) { (?untyped) -> untyped } -> untyped
          def tag_logger(*tags, &)
            writer = Enqueues.sole_writer(logger) if TAGGING.covers?(self)
            formatter = writer&.formatter
            return _roundhouse_stock_tag_logger(*tags, &) unless FORMATTER.covers?(formatter)

            stack = formatter.tag_stack
            tags.unshift(TAG) unless stack.tags.include?(TAG)
            count = stack.push_tags(tags).size
            begin
              yield writer
            ensure
              formatter.tag_stack.pop_tags(count)
            end
          end
        end

        # The callback that the file's module gave to all jobs.
        #: (String) -> untyped
        def self.callback_from(file)
          ::ActiveJob::Base._enqueue_callbacks.find { |callback| Proc === callback.filter && callback.filter.source_location&.first&.end_with?("/active_job/#{file}.rb") }
        end

        PATH = Linker::FastPath.new(:job_enqueues) #: Linker::FastPath
        PATH.assumptions.loads "ActiveJob::Base"
        PATH.replaces LOGGING, with: Logging
        PATH.on_change do
          @own_callbacks = nil
          @two_formatters = RailsVersion.broadcast_keeps_formatter?
        end
        if RailsVersion.raw_enqueue_runs_callbacks?
          PATH.replaces "ActiveJob::Enqueuing", with: Enqueuing
          %w[logging instrumentation].each { |file| PATH.assumptions.inlines("ActiveJob::Base", file.to_sym) { callback_from(file).filter } }
          timers = Object.const_defined?("ActiveRecord::Railtie") ? %w[ActiveRecord::Railties::JobRuntime] : [] #: Array[String]
          JOB = PATH.guard({"ActiveSupport::Callbacks" => %i[run_callbacks]}, chains: {instrument: [*timers, "ActiveJob::Instrumentation"]}) #: Linker::Guard
        end

        TAGGING = PATH.guard({LOGGING => %i[logger_tagged_by_active_job?]}) #: Linker::Guard
        BROADCAST = PATH.guard({"ActiveSupport::BroadcastLogger" => %i[broadcasts formatter dispatch method_missing respond_to_missing?]},
          chains: {tagged: [], respond_to?: []}) #: Linker::Guard
        WRITER = PATH.guard({TAGGED => %i[tagged]}, singletons: true, chains: {respond_to?: []}) #: Linker::Guard
        FORMATTER = PATH.guard({"#{TAGGED}::Formatter" => %i[tagged current_tags pop_tags]}, singletons: true) #: Linker::Guard

        #: (untyped) -> untyped
        def self.sole_writer(logger)
          writer = (BROADCAST.covers?(logger) && logger.broadcasts.size == 1) ? logger.broadcasts[0] : logger
          writer if WRITER.covers?(writer) && (!@two_formatters || logger.formatter.equal?(writer.formatter))
        end

        # Whether the chain is Rails' two callbacks, with no conditions.
        #: (untyped) -> bool
        def self.only_rails?(chain)
          own = (@own_callbacks ||= %w[logging instrumentation].map { |file| callback_from(file) }.select { |callback| unconditional?(callback) })
          callbacks = Native.variable(chain, :@chain)
          callbacks.size == 2 && callbacks[0].equal?(own[0]) && callbacks[1].equal?(own[1])
        end

        #: (untyped) -> bool
        def self.unconditional?(callback) = %i[@if @unless].all? { |name| Native.variable(callback, name)&.empty? }

        private_class_method :unconditional?
      end
    end
  end
end
