# frozen_string_literal: true

require_relative "models"

module Roundhouse
  module Runtime
    # `dom_id` and `dom_class`, each in one step and one string.
    module Identifiers
      HELPER = "ActionView::RecordIdentifier"
      # Interpolated, as in Rails: on Ruby 3.3, literal text in its place gives the result another encoding.
      JOIN = "_"

      module RecordIdentifier
        #: (untyped, ?untyped) -> untyped
        def dom_id(record, prefix = nil)
          return _roundhouse_stock_dom_id(record, prefix) if !record || record.is_a?(Class) || !RECEIVER.covers?(self)

          # Rails converts the record twice, and `to_model` is the app's.
          id = Identifiers.id_in(Models.of(record).to_key)
          name = Models.of(record).model_name.param_key
          text = if id
            prefix ? "#{prefix}#{JOIN}#{name}#{JOIN}#{id}" : "#{name}#{JOIN}#{id}"
          else
            "#{prefix || "new"}#{JOIN}#{name}"
          end
          PATH.verified(text) { _roundhouse_stock_dom_id(record, prefix) }
        end

        #: (untyped, ?untyped) -> untyped
        def dom_class(record, prefix = nil)
          return _roundhouse_stock_dom_class(record, prefix) unless RECEIVER.covers?(self)

          name = Models.of(record).model_name.param_key
          PATH.verified(prefix ? "#{prefix}#{JOIN}#{name}" : name) { _roundhouse_stock_dom_class(record, prefix) }
        end
      end

      PATH = Linker::FastPath.new(:identifiers) #: Linker::FastPath
      PATH.replaces HELPER, with: RecordIdentifier
      PATH.assumptions.reads HELPER, :JOIN, :NEW

      RECEIVER = PATH.guard({
        HELPER => %i[dom_class record_key_for_dom_id],
        "ActionView::ModelNaming" => %i[convert_to_model model_name_from_record_or_class]
      }) #: Linker::Guard

      # Nil while any part of the key is missing.
      #: (untyped) -> untyped
      def self.id_in(key)
        return key[0] if Array === key && key.size == 1 && Integer === key[0]

        key.join("_") if key && key.all? # standard:disable Style/SafeNavigation -- false is no key either
      end
    end
  end
end
