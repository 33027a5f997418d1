# frozen_string_literal: true

module Roundhouse
  module Compare
    # As `Sandbox`, for a Roda app: cut off from its real data, mail and jobs.
    class RodaSandbox < Sandbox
      # Rolls back whatever a block writes to the databases that cannot be copied.
      class SequelTransactions
        #: () -> bool
        def any? = databases.any?

        #: [T] () { () -> T } -> T
        def rolled_back(&) = any? ? ::Sequel.transaction(databases, rollback: :always, auto_savepoint: true, &) : yield

        private

        #: () -> Array[untyped]
        def databases = defined?(::Sequel::DATABASES) ? ::Sequel::DATABASES.reject { |database| database.adapter_scheme == :sqlite } : []
      end

      #: () -> untyped
      def transactions = SequelTransactions.new

      # The gems are loaded first, since the app may send and connect as it loads.
      #: () ?{ () -> void } -> void
      def boot
        raise Error, "--rewind-sequences is for Active Record only" if @options.rewind_sequences

        App.find(@root).boot do
          lacking = %w[logger nokogiri rack-test].reject { |name| Gem.loaded_specs.key?(name) }
          raise Error, "comparing needs these in the app's Gemfile: #{lacking.join(", ")}" if lacking.any?

          %w[logger mail sidekiq sequel].each { |name| require name if Gem.loaded_specs.key?(name) }
          SqliteCopies.new(@scratch).install_in_sequel(patches) if defined?(::Sequel) && Gem.loaded_specs.key?("sqlite3")
          Outbox.new(journal).install(patches)
          yield if block_given?
        end
      end
    end
  end
end
