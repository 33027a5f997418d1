# frozen_string_literal: true

require_relative "own_frames"

module Roundhouse
  module Runtime
    # Turns SQLite's rows into hashes. Sequel works each column's name and type out again for every query.
    module SequelRows
      LIMIT = 4096

      module Fetching
        #: (untyped) { (Hash[Symbol, untyped]) -> void } -> untyped
        def fetch_rows(sql, &)
          return _roundhouse_stock_fetch_rows(sql, &) unless DATASET.covers?(self)

          execute(sql) do |result|
            # Asked each time, since an app may add a conversion.
            conversions = db.conversion_procs
            converters = result.types.map { |type| conversions[type && SequelRows.base_type(type) { base_type_name(type) }] }
            names = result.columns.map { |name| output_identifier(name) }
            self.columns = names.dup
            while (values = result.next)
              yield SequelRows.row(names, converters, values)
            end
          end
        end
      end

      PATH = Linker::FastPath.new(:sequel_rows) #: Linker::FastPath
      PATH.replaces "Sequel::SQLite::Dataset", with: Fetching
      PATH.assumptions.skips "SQLite3::ResultSet", :each
      DATASET = PATH.guard({"Sequel::SQLite::Dataset" => %i[base_type_name]}) #: Linker::Guard
      OwnFrames.unseen_by_sequel(PATH)
      PATH.on_change { @base_types = {} }

      #: (String) { () -> String } -> String
      def self.base_type(type) = @base_types[type] || yield.freeze.tap { |base| @base_types[type] = base if @base_types.size < LIMIT }

      #: (Array[Symbol], Array[untyped], Array[untyped]) -> Hash[Symbol, untyped]
      def self.row(names, converters, values)
        row = {}
        index = -1
        while (name = names[index += 1])
          value = values[index]
          converter = converters[index]
          row[name] = (converter && value) ? converter.call(value) : value
        end
        row
      end
    end
  end
end
