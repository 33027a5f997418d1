# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Queries
      # The query cache hashes a statement's SQL and every bind up to three times for one look-up. Once is enough.
      module CacheKeys
        # Equal to the array that it copies, with the same hash, so entries made in either lane are found in the other.
        class Key < Array #[untyped]
          # @rbs @hash: Integer?

          #: () -> Integer
          def hash = @hash ||= super
        end

        module Store
          #: (untyped) { () -> untyped } -> untyped
          def compute_if_absent(key, &)
            _roundhouse_stock_compute_if_absent((key.instance_of?(Array) && PATH.active?) ? Key.new(key) : key, &)
          end
        end

        PATH = Linker::FastPath.new(:query_cache_keys) #: Linker::FastPath
        PATH.replaces "ActiveRecord::ConnectionAdapters::QueryCache::Store", with: Store
      end
    end
  end
end
