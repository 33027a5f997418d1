# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Records
      # Where each attribute is in a row, for the lists of columns that each model's results have had.
      # Every result is compared with them, since a migration changes `SELECT *` under a live process.
      module Layouts
        class Layout
          attr_reader :columns #: Array[String]
          attr_reader :indexes #: Hash[String, Integer]

          #: (Array[String]) -> void
          def initialize(columns)
            @columns = columns.map(&:-@).freeze
            @indexes = @columns.each_with_index.to_h.freeze
          end
        end

        MODELS = 4096
        EACH_MODEL = 16
        NONE = [].freeze #: Array[Layout]

        # A model makes a new `types` whenever its schema is reloaded, so that hash stands for both.
        # Nil if a column is no attribute. Such a name is never kept: it may be an expression with somebody's value in it.
        #: (Hash[String, untyped], Array[String]) -> Hash[String, Integer]?
        def self.indexes(types, columns)
          layouts = @by_types[types] || NONE
          at = 0
          at += 1 while (layout = layouts[at]) && !same?(layout.columns, columns)
          return layout.indexes if layout

          learn(types, columns).indexes if columns.all? { |name| types.key?(name) }
        end

        #: () -> void
        def self.forget
          @by_types = {}.compare_by_identity
        end

        # Array#== would spend longer guarding against recursion than comparing.
        #: (Array[String], Array[String]) -> bool
        def self.same?(known, columns)
          index = known.size
          return false unless index == columns.size

          index -= 1 while index > 0 && known[index - 1] == columns[index - 1]
          index == 0
        end

        #: (Hash[String, untyped], Array[String]) -> Layout
        def self.learn(types, columns)
          forget if @by_types.size >= MODELS
          layout = Layout.new(columns)
          @by_types[types] = [*(@by_types[types] || NONE).last(EACH_MODEL - 1), layout]
          layout
        end
        private_class_method :same?, :learn

        forget
      end
    end
  end
end
