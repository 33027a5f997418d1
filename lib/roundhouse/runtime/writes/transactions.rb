# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Writes
      # A record joining its transaction, which `update` does twice. The connection is found once for each, and the transaction is the adapter's.
      module Transactions
        OWNER = "ActiveRecord::Transactions"
        DEFAULT_ISOLATION = RailsVersion.default_isolation? #: bool
        CHAINS = %i[_rollback_callbacks _commit_callbacks _before_commit_callbacks].freeze #: Array[Symbol]

        module Record
          #: () { () -> untyped } -> untyped
          def with_transaction_returning_status
            model = self.class
            usual = RECORD.covers?(self) && MODEL.covers?(model) && (!DEFAULT_ISOLATION || ::ActiveRecord.default_transaction_isolation_level.nil?)
            return _roundhouse_stock_with_transaction_returning_status { yield } unless usual

            model.with_connection do |connection|
              outcome = nil
              outermost = !connection.transaction_open?
              connection.transaction do
                connection.add_transaction_record(self, outermost || Transactions.awaited?(__callbacks))
                remember_transaction_record_state
                (outcome = yield) ? nil : raise(::ActiveRecord::Rollback)
              end
              @_last_transaction_return_status = outcome if Transactions.keeps_status?
              outcome
            end
          end
        end

        PATH = Linker::FastPath.new(:write_transactions) #: Linker::FastPath
        PATH.replaces OWNER, with: Record
        PATH.on_change { @keeps_status = RailsVersion.records_keep_transaction_status? }
        PATH.assumptions.loads "ActiveRecord::ConnectionAdapters::AbstractAdapter"
        PATH.assumptions.skips "ActiveRecord::ConnectionAdapters::ConnectionPool", :with_connection, :with_pool_transaction_isolation_level
        PATH.assumptions.replaces "ActiveSupport::Callbacks::ClassMethods", :define_callbacks

        RECORD = PATH.guard({OWNER => %i[add_to_transaction has_transactional_callbacks?], "ActiveRecord::Base" => CHAINS}, generated: CHAINS) #: Linker::Guard
        # A model whose second call would give the connection that its first one did.
        MODEL = PATH.guard({"ActiveRecord::ConnectionHandling" => %i[with_connection connection_pool]}) #: Linker::Guard

        #: () -> bool
        def self.keeps_status? = @keeps_status

        # Whether any callback waits for the transaction's end.
        #: (untyped) -> bool
        def self.awaited?(chains) = !(chains[:commit].empty? && chains[:rollback].empty? && chains[:before_commit].empty?)
      end
    end
  end
end
