# frozen_string_literal: true

require_relative "strings"
require_relative "../shared/table"

module Roundhouse
  module Runtime
    module Text
      # Reads the Simple backend's tree. A key, with its scope and the keys that it defaults to, is resolved once into the paths to try.
      # The text is read at each call: that is one native call, and sees every change, even one made straight to the tree.
      module KeyPaths
        # Stands for what only I18n can look up: a link to another key, a branch that is no plain hash, or a key that is not plain text.
        UNKNOWN = Object.new.freeze #: Object
        STEPS = Table.new #: Table

        # One path for the key, and one for each default up to the first that is no key. Nil stands for a path that only I18n can follow.
        #: (untyped, untyped, untyped) -> Array[Array[Symbol]?]
        def self.of(scope, key, default)
          keys = default if Symbol === default
          keys = default.take_while { |item| Symbol === item } if Array === default
          @known[scope, key, keys] || (@known[scope, key, keys] = resolve(scope, key, keys))
        end

        # What one locale holds under the first of the paths that leads anywhere, or nil.
        #: (untyped, untyped, Array[Array[Symbol]?]) -> untyped
        def self.first_entry(tree, locale, paths)
          root = steps(locale)
          root ? Native.first_entry(tree, root, paths, ::Concurrent::Hash, UNKNOWN) : UNKNOWN
        end

        # The same, in the first of several locales that holds anything.
        #: (untyped, Array[untyped], Array[Array[Symbol]?]) -> untyped
        def self.first_in_chain(tree, locales, paths)
          entry = nil
          index = -1
          entry = first_entry(tree, locales[index], paths) while entry.nil? && (index += 1) < locales.size
          entry
        end

        #: () -> void
        def self.forget
          STEPS.clear
          @known = Native::Memo.new(Table::LIMIT)
        end

        #: (untyped, untyped, untyped) -> Array[Array[Symbol]?]
        def self.resolve(scope, key, default_keys)
          scopes = (Array === scope) ? scope : [scope].compact
          [key].compact.concat([*default_keys]).map do |name|
            parts = [*scopes, name].map { |part| steps(part) }
            parts.flatten.freeze if parts.all?
          end.freeze
        end

        #: (untyped) -> Array[Symbol]?
        def self.steps(name) = (STEPS[name] || STEPS.store(name, split(name)) if Text.name?(name))

        # I18n tries `1` and `true` both as values and as names, so keys with such a step are left to it.
        #: (String | Symbol) -> Array[Symbol]?
        def self.split(key)
          return if key.empty? || !Text.readable?(key.to_s)

          path = ::I18n.normalize_keys(nil, key.dup, nil, ".")
          path.freeze if path.all?(Symbol)
        end
        private_class_method :resolve, :steps, :split

        forget
      end
    end
  end
end
