# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Writes
      # What a save does inside its create or update callbacks, for a model with no lock column: the statement, the record's new state,
      # its counter caches, and forgetting its changes.
      module Rows
        DIRTY = "ActiveRecord::AttributeMethods::Dirty"
        PERSISTENCE = "ActiveRecord::Persistence"
        LOCKING = "ActiveRecord::Locking::Optimistic"
        DESERIALIZES = RailsVersion.deserializes_returned_values? #: bool

        module Dirty
          private

          #: (?untyped) ?{ (untyped) -> untyped } -> untyped
          def _create_record(names = attribute_names_for_partial_inserts, &block)
            return _roundhouse_stock__create_record(names, &block) unless CREATING.covers?(self) && !has_encrypted_attributes? && !locking_enabled?

            model, written = self.class, attributes_for_create(names)
            model.with_connection do |connection|
              asked = model._returning_columns_for_insert(connection)
              answers = model._insert_record(connection, attributes_with_values(written), asked)
              next unless answers

              asked.zip(answers).each do |column, answer|
                _write_attribute(column, DESERIALIZES ? type_for_attribute(column).deserialize(answer) : answer) unless _read_attribute(column)
              end
            end
            @new_record = false
            @previously_new_record = true
            yield self if block
            key = id
            counter_cached_association_names.each { |name| association(name).increment_counters }
            changes_applied
            key
          end

          #: (?untyped) ?{ (untyped) -> untyped } -> untyped
          def _update_record(names = attribute_names_for_partial_updates, &block)
            model = self.class
            return _roundhouse_stock__update_record(names, &block) unless UPDATING.covers?(self) && !locking_enabled? && model.query_constraints_list.nil?

            written = attributes_for_update(names)
            count = written.empty? ? 0 : model._update_record(attributes_with_values(written), {@primary_key => id_in_database})
            @_trigger_update_callback = written.empty? || count == 1
            @previously_new_record = false
            yield self if block
            changes_applied
            count
          end
        end

        PATH = Linker::FastPath.new(:row_writes) #: Linker::FastPath
        PATH.replaces DIRTY, with: Dirty

        CREATING = PATH.guard({}, chains: {
          _create_record: [Linker::Definition::ANY, DIRTY, "ActiveRecord::Encryption::EncryptableRecord", LOCKING, "ActiveRecord::CounterCache", PERSISTENCE]
        }) #: Linker::Guard
        UPDATING = PATH.guard({}, chains: {
          _update_record: [Linker::Definition::ANY, DIRTY, PERSISTENCE], _update_row: [LOCKING, PERSISTENCE], _query_constraints_hash: [LOCKING, PERSISTENCE]
        }) #: Linker::Guard
      end
    end
  end
end
