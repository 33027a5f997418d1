# frozen_string_literal: true

require_relative "strings"
require_relative "../shared/table"

module Roundhouse
  module Runtime
    module Text
      # Reads the Simple backend's tree. Each key is split once, by I18n itself. No translation is ever kept:
      # a walk costs little more than a cache would, and sees every change, even one made straight to the tree.
      module KeyPaths
        # Stands for what only I18n can look up: a link to another key, a branch that is no plain hash, or a key that is not plain text.
        UNKNOWN = Object.new.freeze #: Object
        PATHS = Table.new #: Table

        # What the tree holds under a scope, which may be a list of scopes.
        #: (untyped, untyped) -> untyped
        def self.scope(node, scope)
          return node if scope.nil?
          return descend(node, scope) unless Array === scope

          scope.each { |part| node = descend(node, part) }
          node
        end

        # What the tree holds under a dotted key, or nil.
        #: (untyped, untyped) -> untyped
        def self.descend(node, key)
          path = PATHS[key] || PATHS.store(key, split(key)) if Text.name?(key)
          path ? Native.descend(node, path, ::Concurrent::Hash, UNKNOWN) : UNKNOWN
        end

        # I18n tries `1` and `true` both as values and as names, so keys with such a step are left to it.
        #: (String | Symbol) -> Array[Symbol]?
        def self.split(key)
          return if key.empty? || !Text.readable?(key.to_s)

          path = ::I18n.normalize_keys(nil, key.dup, nil, ".")
          path.freeze if path.all?(Symbol)
        end
        private_class_method :split
      end
    end
  end
end
