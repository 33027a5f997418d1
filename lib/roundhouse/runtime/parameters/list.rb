# frozen_string_literal: true

require_relative "../shared/strings"

module Roundhouse
  module Runtime
    module Parameters
      # The arguments of `permit` or `expect`, read once into the fields that they allow.
      class List
        # | In the list         | Shape      |
        # | `:title`            | `:scalar`  |
        # | `tags: []`          | `:scalars` |
        # | `settings: {}`      | `:any`     |
        # | `lines: [[:sku]]`   | `:many`    |
        # | `author: [:name]`   | `:nested`  |
        # | `lines: {"0" => …}` | `:indexed` |
        # @rbs skip
        Field = Struct.new(:name, :shape, :list)

        INDEX = /\A-?\d+\z/ #: Regexp
        DEEPEST = 32

        attr_reader :fields #: Array[untyped]
        # The names as they were written, which `expect` requires.
        attr_reader :required #: Array[Symbol | String]

        # False for a list with anything but names, arrays and hashes in it.
        #: (Array[untyped]) -> (List | false)
        def self.of(filters) = catch(:unusual) { new(filters, 0) } || false

        #: (untyped, Integer) -> void
        def initialize(filters, depth)
          @fields = []
          @required = []
          add(filters, depth)
        end

        private

        #: (untyped, Integer) -> void
        def add(filter, depth)
          throw :unusual if depth > DEEPEST

          if Native.class_of(filter).equal?(Array)
            filter.each { |item| add(item, depth + 1) }
          elsif Native.class_of(filter).equal?(Hash)
            # `:a` and `"a"` are one key, which has the later value.
            filter.transform_keys { |key| name_of(key) }.each { |name, inner| @fields << nested_field(name, inner, depth + 1) }
            filter.each_key { |key| @required << ((Symbol === key) ? key : name_of(key)) }
          else
            @fields << Field.new(name_of(filter), :scalar)
            @required << ((Symbol === filter) ? filter : name_of(filter))
          end
        end

        #: (String, untyped, Integer) -> untyped
        def nested_field(name, filter, depth)
          list = List.new(filter, depth)
          shape = case filter
          when [] then :scalars
          when {} then :any
          when Hash then (list.fields.any? { |field| INDEX.match?(field.name) }) ? :indexed : :nested
          when Array then (filter.size == 1 && Array === filter.first && RailsVersion.explicit_arrays?) ? :many : :nested
          else :nested
          end
          Field.new(name, shape, list)
        end

        #: (untyped) -> String
        def name_of(key)
          name = (Symbol === key) ? key.name : key
          Strings.ascii?(name) ? -name : throw(:unusual)
        end
      end
    end
  end
end
