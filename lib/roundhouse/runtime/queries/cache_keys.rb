# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Queries
      # The query cache hashes a statement's SQL, and each bind's name, type and value, up to three times for one look-up.
      # Hashing the SQL and the values once is enough. Whether two keys are equal is still Rails' to say.
      module CacheKeys
        class Key < Array #[untyped]
          # @rbs @hash: Integer?

          #: () -> Integer
          def hash
            @hash ||= self[1].inject(self[0].hash) do |sum, bind|
              # Small enough to stay an immediate.
              ((sum & MASK) * 31) ^ (CacheKeys.value_of(bind).hash & MASK) # standard:disable Security/CompoundHash
            end
          end
        end

        MASK = (1 << 56) - 1 #: Integer

        module Store
          #: (untyped) -> untyped
          def [](key) = __send__(:"_roundhouse_stock_[]", CacheKeys.wrap(key))

          #: (untyped) { () -> untyped } -> untyped
          def compute_if_absent(key, &) = _roundhouse_stock_compute_if_absent(CacheKeys.wrap(key), &)
        end

        PATH = Linker::FastPath.new(:query_cache_keys) #: Linker::FastPath
        PATH.replaces "ActiveRecord::ConnectionAdapters::QueryCache::Store", with: Store
        PATH.assumptions.skips "ActiveRecord::Relation::QueryAttribute", :hash
        PATH.assumptions.skips "ActiveModel::Attribute", :hash

        #: (untyped) -> untyped
        def self.wrap(key) = (key.instance_of?(Array) && key[1].instance_of?(Array) && PATH.linked?) ? Key.new(key) : key

        # The part of a bind that Rails' own hash takes for its value.
        #: (untyped) -> untyped
        def self.value_of(bind)
          return bind unless ::ActiveModel::Attribute === bind

          (::ActiveRecord::Relation::QueryAttribute === bind) ? bind.value_for_database : bind.value_before_type_cast
        end
      end
    end
  end
end
