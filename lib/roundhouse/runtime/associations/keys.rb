# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Associations
      # The questions that setting an inverse asks of each record, for a key of one column. Rails makes a list of every key.
      module Keys
        ASSOCIATION = "ActiveRecord::Associations::Association"

        module Association
          private

          #: (untyped) -> bool
          def foreign_key_for?(record)
            key = reflection.foreign_key
            (String === key && PATH.active?) ? !!record._has_attribute?(key) : _roundhouse_stock_foreign_key_for?(record)
          end

          #: (untyped) -> untyped
          def matches_foreign_key?(record)
            key = reflection.foreign_key
            return _roundhouse_stock_matches_foreign_key?(record) unless String === key && COMPARING.covers?(self)

            matches = (foreign_key_for?(record) && Keys.refers?(record, key, owner, reflection.active_record_primary_key)) ||
              (foreign_key_for?(owner) && Keys.refers?(owner, key, record, reflection.association_primary_key(record.class)))
            PATH.verified(matches) { _roundhouse_stock_matches_foreign_key?(record) }
          end
        end

        module BelongsToAssociation
          private

          #: () -> bool
          def foreign_key_present?
            key = reflection.foreign_key
            (String === key && PATH.active?) ? !!owner._read_attribute(key) : _roundhouse_stock_foreign_key_present?
          end
        end

        PATH = Linker::FastPath.new(:association_keys) #: Linker::FastPath
        PATH.replaces ASSOCIATION, with: Association
        PATH.replaces "ActiveRecord::Associations::BelongsToAssociation", with: BelongsToAssociation

        # Covers nothing on a Rails that lacks these, which compares ids and makes no lists.
        COMPARING = PATH.guard({
          ASSOCIATION => %i[record_foreign_key_matches_owner? owner_foreign_key_matches_record? foreign_key_values
            active_record_primary_key_values association_primary_key_values]
        }) #: Linker::Guard

        #: (untyped, String, untyped, untyped) -> bool
        def self.refers?(child, foreign_key, parent, primary_key)
          value = child.read_attribute(foreign_key)
          return Array(primary_key).map { |key| parent.read_attribute(key) }.then { |values| [value] == values } unless String === primary_key

          other = parent.read_attribute(primary_key)
          value.equal?(other) || !!(value == other)
        end
      end
    end
  end
end
