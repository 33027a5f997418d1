# frozen_string_literal: true

require_relative "description"

module Roundhouse
  module Compare
    # Stands in for the mail server, the job queue and the cable: it records what is sent, and delivers nothing.
    class Outbox
      # @rbs @journal: Journal

      #: (Journal) -> void
      def initialize(journal)
        @journal = journal
      end

      #: (Patches) -> void
      def install(patches)
        require "mail" if defined?(::ActionMailer)
        hold_mail(patches) if defined?(::Mail::Message)
        hold_jobs(patches) if defined?(::ActiveJob::Base)
        hold_sidekiq(patches) if defined?(::Sidekiq::Client)
        hold_broadcasts(patches) if defined?(::ActionCable::Server)
      end

      # For a process that has yet to boot: initializers send things too, and must not see the frameworks loaded early.
      #: (Patches) -> void
      def install_on_load(patches)
        ::ActiveSupport.on_load(:action_mailer, yield: true) { hold_mail(patches) }
        ::ActiveSupport.on_load(:active_job, yield: true) { hold_jobs(patches) }
        ::ActiveSupport.on_load(:action_cable, yield: true) { hold_broadcasts(patches) }
        hold_sidekiq(patches) if defined?(::Sidekiq::Client)
      end

      # As Mail's delivery method.

      #: (untyped) -> void
      def deliver!(mail)
        @journal.record(:mail) { "Envelope: #{mail.smtp_envelope_from} to #{mail.smtp_envelope_to.join(", ")}\n#{mail.encoded}" }
      end

      #: () -> Hash[Symbol, untyped]
      def settings = {}

      # As Active Job's queue adapter.

      #: (untyped) -> void
      def enqueue(job)
        # Outside the block: every real adapter serializes, and raises on an argument that cannot be.
        data = job.serialize
        @journal.record(:jobs) { Description.of(data) }
      end

      #: (untyped, Numeric) -> void
      def enqueue_at(job, _time) = enqueue(job)

      #: () -> bool
      def enqueue_after_transaction_commit? = true

      #: () -> bool
      def stopping? = false

      # As Action Cable's subscription adapter.

      #: (String, untyped) -> void
      def broadcast(stream, payload)
        @journal.record(:broadcasts) { "#{stream} #{payload}" }
      end

      private

      #: (Patches) -> void
      def hold_mail(patches)
        choose = patches.replace(::Mail::Message, :delivery_method) do |mail, *choice|
          choice.empty? ? self : choose.bind_call(mail, *choice)
        end
      end

      #: (Patches) -> void
      def hold_jobs(patches)
        patches.replace(::ActiveJob::Base.singleton_class, :queue_adapter) { self }
      end

      # `perform_async` does not go through Active Job.
      #: (Patches) -> void
      def hold_sidekiq(patches)
        patches.replace(::Sidekiq::Client, :raw_push) do |_, payloads|
          payloads.each { |payload| @journal.record(:jobs) { Description.of(payload) } }
          true
        end
      end

      #: (Patches) -> void
      def hold_broadcasts(patches)
        patches.replace(::ActionCable::Server::Base, :pubsub) { self }
      end
    end
  end
end
