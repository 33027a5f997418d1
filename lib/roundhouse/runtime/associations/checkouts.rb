# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Associations
      # Rails takes a connection from the pool and returns it three times for one reader. Once is enough, unless
      # something runs at each checkout, as a callback that tells the database the current tenant does.
      module Checkouts
        # Rails' own, before 8.1. Running them again changes nothing.
        RESETS = %i[enable_lazy_transactions! unset_query_cache!].freeze

        PATH = Linker::FastPath.new(:association_checkouts) #: Linker::FastPath
        MODEL = PATH.guard({"ActiveRecord::ConnectionHandling" => %i[with_connection]}) #: Linker::Guard
        POOL = PATH.guard({
          "ActiveRecord::ConnectionAdapters::ConnectionPool" => %i[with_connection checkout checkin release_connection],
          "ActiveRecord::ConnectionAdapters::QueryCache::ConnectionPoolConfiguration" => %i[checkout_and_verify]
        }) #: Linker::Guard

        # The model's pool, if nothing can tell how often it is used. Callbacks may be set at any time, so no verdict is kept.
        #: (untyped) -> untyped
        def self.unobserved_pool(model)
          pool = model.connection_pool if MODEL.covers?(model)
          return unless pool && POOL.covers?(pool)

          callbacks = pool.db_config.adapter_class.__callbacks
          checkin = callbacks[:checkin]
          pool if callbacks[:checkout].empty? && (checkin.empty? || checkin.all? { |callback| RESETS.include?(callback.filter) })
        end
      end
    end
  end
end
