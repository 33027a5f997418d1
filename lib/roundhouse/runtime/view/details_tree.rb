# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Rails' interned keys for lookup details, found by walking their symbols rather than by hashing a hash of arrays.
    #
    # Threads share it without a lock: each step is one operation on a hash, and a lost write is only a miss.
    class DetailsTree
      # @rbs @root: Hash[Symbol | Integer, untyped]
      # @rbs @size: Integer

      # Formats, locales and variants can come from a request, so the tree stops growing at this many nodes.
      LIMIT = 8192
      # Neither can be taken for a symbol.
      END_OF_LIST = 0
      KEY = 1

      #: () -> void
      def initialize
        @root = {}.compare_by_identity
        @size = 0
      end

      # The block asks Rails.
      #: (Hash[Symbol, untyped]) { () -> untyped } -> untyped
      def fetch(details)
        node = @root #: Hash[Symbol | Integer, untyped]?
        details.each do |name, values|
          node = list?(values) ? child(node, name) : nil
          values.each { |value| node = (Symbol === value) ? child(node, value) : nil } if node
          node = child(node, END_OF_LIST)
        end
        known = node && node[KEY]
        return known if known

        key = yield
        # Rails drops a format that it does not know, and that format may yet be registered.
        node[KEY] = key if node && key.formats == details[:formats]
        key
      end

      private

      # `request.variant` is an inquirer.
      #: (untyped) -> bool
      def list?(values) = values.instance_of?(Array) || values.instance_of?(::ActiveSupport::ArrayInquirer)

      #: (untyped, untyped) -> untyped
      def child(node, word)
        return unless node

        node[word] || (node[word] = {}.compare_by_identity if (@size += 1) <= LIMIT)
      end
    end
  end
end
