# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Queries
      # The query cache hashes a statement's SQL, and each bind's name, type and value, up to three times for one look-up.
      # Here a result is filed with its key under one integer. Whether two keys are equal is still Rails' to say.
      module CacheKeys
        # Small enough to stay an immediate.
        MASK = (1 << 56) - 1 #: Integer

        module Store
          #: (untyped) -> untyped
          def [](key)
            check_version
            slot = _roundhouse_slot(key) if @enabled
            return __send__(:"_roundhouse_stock_[]", key) unless slot

            entry = @map.delete(slot)
            (@map[slot] = [key, entry[1]])[1] if entry
          end

          #: (untyped) { () -> untyped } -> untyped
          def compute_if_absent(key, &)
            return _roundhouse_stock_compute_if_absent(key, &) unless @enabled && Array === key

            # Rails takes a lock to read this one integer.
            check_version unless @current_version == Native.variable(@version, :@value)
            slot = _roundhouse_slot(key) or return _roundhouse_stock_compute_if_absent(key, &)
            entry = @map.delete(slot)
            @map.shift if !entry && @max_size && @map.size >= @max_size
            (@map[slot] = [key, entry&.last || yield])[1]
          end

          # Nil for a key that Rails files: one of another form, or one whose integer another key has taken.
          #: (untyped) -> Integer?
          def _roundhouse_slot(key)
            return unless key.instance_of?(Array) && key.size == 2 && key[1].instance_of?(Array) && PATH.linked?

            slot = CacheKeys.digest(key[0], key[1])
            @roundhouse_crowded = false if @map.empty?
            entry = @map[slot]
            return slot if entry ? CacheKeys.same?(key, entry[0]) : !(@roundhouse_crowded && @map.key?(key))

            @roundhouse_crowded = true
            nil
          end
        end

        PATH = Linker::FastPath.new(:query_cache_keys) #: Linker::FastPath
        PATH.replaces "ActiveRecord::ConnectionAdapters::QueryCache::Store", with: Store
        PATH.assumptions.skips "ActiveRecord::ConnectionAdapters::QueryCache::Store", :check_version
        PATH.assumptions.skips "ActiveRecord::Relation::QueryAttribute", :hash
        PATH.assumptions.skips "ActiveModel::Attribute", :hash

        # Of the SQL, and of the part of each bind that Rails' own hash takes for its value.
        # An id that was given as text is not equal to the same id as a number, so that counts too.
        #: (untyped, Array[untyped]) -> Integer
        def self.digest(sql, binds)
          sum = sql.hash
          index = -1
          while (index += 1) < binds.size
            value = binds[index]
            if ::ActiveRecord::Relation::QueryAttribute === value
              sum += 1 if String === value.value_before_type_cast
              value = value.value_for_database
            elsif ::ActiveModel::Attribute === value
              value = value.value_before_type_cast
            end
            sum = ((sum & MASK) * 31) ^ (value.hash & MASK)
          end
          sum
        end

        # As `eql?`, without its watch for a list that contains itself.
        #: (Array[untyped], Array[untyped]) -> bool
        def self.same?(key, other)
          binds, others = key[1], other[1]
          return false unless key[0].eql?(other[0]) && binds.size == others.size

          index = 0
          index += 1 while index < binds.size && (binds[index].equal?(others[index]) || binds[index].eql?(others[index]))
          index == binds.size
        end
      end
    end
  end
end
