# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "../shared/table"

module Roundhouse
  module Runtime
    module Requests
      # Which keys a parameter filter hides, for one that goes by the key alone. In the tree, a hidden key has true,
      # and one that is shown has the tree for the keys below it.
      class FilterVerdicts
        # @rbs @by_name: Array[Regexp]
        # @rbs @by_path: Array[Regexp]?
        # @rbs @tree: Hash[String, untyped]
        # @rbs @size: Integer

        # Where `Native.mask_parameters` gives up.
        DEEPEST = 16

        #: (Array[Regexp], Array[Regexp]?) -> void
        def initialize(by_name, by_path)
          @by_name, @by_path = by_name, by_path
          @tree, @size = {}, 0
        end

        # Nil unless they hold only scalars, and hashes like themselves.
        #: (untyped, untyped) -> untyped
        def filter(params, mask)
          indifferent = ::ActiveSupport::HashWithIndifferentAccess
          filtered = Native.mask_parameters(params, indifferent, @tree, mask)
          return filtered unless false.equal?(filtered)

          tree = room
          learn(params, tree, nil, 0)
          Native.mask_parameters(params, indifferent, tree, mask) || nil
        end

        # For a key at the top. One that is too long to keep counts as hidden, which leaves it to Rails.
        #: (String) -> bool
        def shows?(key) = Hash === (@tree[key] || judge(room, key, key))

        private

        # A full tree starts again, so that keys made from user input cannot shut the app's own out for good.
        #: () -> Hash[String, untyped]
        def room
          @tree, @size = {}, 0 if @size >= Table::LIMIT
          @tree
        end

        #: (untyped, Hash[String, untyped], String?, Integer) -> void
        def learn(params, tree, parent, depth)
          params.each_pair do |key, value|
            next unless Strings.ascii?(key)

            path = parent ? "#{parent}.#{key}" : key
            below = tree[key] || judge(tree, key, path)
            learn(value, below, path, depth + 1) if Hash === below && ::ActiveSupport::HashWithIndifferentAccess === value && depth < DEEPEST
          end
        end

        #: (Hash[String, untyped], String, String) -> untyped
        def judge(tree, key, path)
          return if key.size > Table::LONGEST || @size >= Table::LIMIT

          @size += 1
          tree[key] = @by_name.any? { |regexp| regexp.match?(key) } || @by_path&.any? { |regexp| regexp.match?(path) } || {}
        end
      end
    end
  end
end
