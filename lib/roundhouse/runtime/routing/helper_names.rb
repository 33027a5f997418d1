# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Turns `[:admin, article, comment]` into a helper's name and arguments, asking the records what Rails asks them, in its order.
    module HelperNames
      # The list is not empty, and holds no String. `collection_key` names the last element when it is a class or a new record.
      #: (Array[untyped], String, untyped, Proc) -> [String, Array[untyped]]
      def self.for_list(list, prefix, suffix, collection_key)
        name = prefix.dup
        arguments = []
        index = -1
        name << text(parent_key(list[index], arguments)) << "_" while (index += 1) < list.size - 1
        name << text(last_key(list[index], arguments, collection_key)) << "_" << text(suffix)
        [name, arguments]
      end

      #: (untyped, Array[untyped]) -> untyped
      def self.parent_key(parent, arguments)
        case parent
        when Symbol then parent
        when Class
          # @type var parent: untyped
          arguments << parent
          parent.model_name.singular_route_key
        else
          arguments << parent.to_model
          parent.to_model.model_name.singular_route_key
        end
      end

      #: (untyped, Array[untyped], Proc) -> untyped
      def self.last_key(record, arguments, collection_key)
        return record if Symbol === record

        if Class === record
          # @type var record: untyped
          return collection_key.call(record.model_name)
        end

        model = record.to_model
        return collection_key.call(model.model_name) unless model.persisted?

        arguments << model
        model.model_name.singular_route_key
      end

      #: (untyped) -> String
      def self.text(key) = (Symbol === key) ? key.name : key.to_s

      private_class_method :parent_key, :last_key, :text
    end
  end
end
