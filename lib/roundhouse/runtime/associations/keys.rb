# frozen_string_literal: true

require_relative "readers"

module Roundhouse
  module Runtime
    module Associations
      # The questions that setting an inverse asks of each record, for a key of one column. Rails makes a list of every key.
      module Keys
        ASSOCIATION = "ActiveRecord::Associations::Association"

        module Association
          #: (untyped) -> untyped
          def set_inverse_instance(record)
            key = @reflection.foreign_key if HAVING.covers?(self)
            return _roundhouse_stock_set_inverse_instance(record) unless String === key

            inverse = @reflection.inverse_of if Keys.has?(record, key)
            Readers.of(record, inverse.name).inversed_from(@owner) if inverse
            record
          end

          private

          #: (untyped) -> bool
          def foreign_key_for?(record)
            key = reflection.foreign_key
            (String === key && PATH.active?) ? !!Keys.has?(record, key) : _roundhouse_stock_foreign_key_for?(record)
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
          #: (untyped) -> untyped
          def inversed_from(record)
            key = @reflection.foreign_key if record && BELONGING.covers?(self)
            if String === key
              wanted = Records::Readers.read(record, @reflection.association_primary_key(record.class))
              held = Records::Readers.read(@owner, key)
            end
            return _roundhouse_stock_inversed_from(record) unless held && held == wanted

            @loaded = true
            @stale_state = held
            @target = record
          end

          private

          #: () -> bool
          def foreign_key_present?
            key = reflection.foreign_key
            (String === key && PATH.active?) ? !!Records::Readers.read(owner, key) : _roundhouse_stock_foreign_key_present?
          end
        end

        module BelongsToReflection
          #: (?untyped) -> untyped
          def association_primary_key(model = nil)
            if REFLECTION.covers?(self) && !options[:primary_key] && !options[:query_constraints]
              traits = Records::Traits.of(model || klass)
              key = traits.primary_key if Records::Traits === traits && !traits.has_query_constraints?
            end
            (String === key) ? key : _roundhouse_stock_association_primary_key(model)
          end
        end

        PATH = Linker::FastPath.new(:association_keys) #: Linker::FastPath
        PATH.replaces ASSOCIATION, with: Association
        PATH.replaces "ActiveRecord::Associations::BelongsToAssociation", with: BelongsToAssociation
        PATH.replaces "ActiveRecord::Reflection::BelongsToReflection", with: BelongsToReflection

        HAVING = PATH.guard({ASSOCIATION => %i[inverse_association_for invertible_for? inverse_reflection_for foreign_key_for? owner reflection]}) #: Linker::Guard
        BELONGING = PATH.guard({
          ASSOCIATION => %i[target= loaded! owner reflection],
          "ActiveRecord::Associations::BelongsToAssociation" => %i[replace_keys primary_key stale_state]
        }, chains: {inversed_from: ["ActiveRecord::Associations::BelongsToAssociation", ASSOCIATION]}) #: Linker::Guard
        REFLECTION = PATH.guard({"ActiveRecord::Reflection::AbstractReflection" => %i[primary_key]}) #: Linker::Guard
        RECORD = PATH.guard({"ActiveRecord::AttributeMethods" => %i[_has_attribute?]}) #: Linker::Guard

        # Covers nothing on a Rails that lacks these, which compares ids and makes no lists.
        COMPARING = PATH.guard({
          ASSOCIATION => %i[record_foreign_key_matches_owner? owner_foreign_key_matches_record? foreign_key_values
            active_record_primary_key_values association_primary_key_values]
        }) #: Linker::Guard

        #: (untyped, String) -> untyped
        def self.has?(record, key) = RECORD.covers?(record) ? Native.variable(record, :@attributes).key?(key) : record._has_attribute?(key)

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
