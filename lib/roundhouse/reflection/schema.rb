# frozen_string_literal: true

require_relative "../error"
require_relative "schema_script"
require_relative "schema_sql"

module Roundhouse
  module Reflection
    # The app's tables, from its schema cache, schema.rb or structure.sql. It is a prediction: the running app asks the database.
    class Schema
      # @rbs @tables: Hash[String, Hash[String, Table]]

      # @rbs skip
      Column = Data.define(:type, :null)
      # `indexed` holds the first column of each index.
      # @rbs skip
      Table = Data.define(:columns, :indexed)

      # The dump that the app keeps for a database, or nil.
      #: (untyped) -> String?
      def self.dump_of(config)
        paths = %i[ruby sql].filter_map { |format| ::ActiveRecord::Tasks::DatabaseTasks.schema_dump_path(config, format)&.to_s }
        paths.reverse! if (config.try(:schema_format) || ::ActiveRecord.schema_format).to_sym == :sql
        paths.find { |path| File.file?(path) }
      end

      #: () -> void
      def initialize
        @tables = {}
      end

      #: (untyped) -> Table?
      def table_of(model)
        config = model.connection_db_config
        (@tables[config.name] ||= read(config))[model.table_name]
      rescue ::ActiveRecord::ConnectionNotEstablished
        nil
      end

      private

      # Either may be the staler, so a column counts if one of them has it.
      #: (untyped) -> Hash[String, Table]
      def read(config)
        dumped(config).merge(cached(config)) { |_, dump, cache| Table.new(dump.columns.merge(cache.columns), dump.indexed + cache.indexed) }
      end

      #: (untyped) -> Hash[String, Table]
      def dumped(config)
        path = Schema.dump_of(config) or return {}
        text = File.read(path, mode: "r:BOM|UTF-8")
        path.end_with?(".rb") ? SchemaScript.tables(text, path) : SchemaSql.tables(text.scrub)
      rescue StandardError, ScriptError => error
        raise Error, "#{path} could not be read: #{error.class}: #{error.message.lines.first&.chomp}"
      end

      #: (untyped) -> Hash[String, Table]
      def cached(config)
        cache = ::ActiveRecord::ConnectionAdapters::SchemaCache._load_from(::ActiveRecord::Tasks::DatabaseTasks.cache_dump_filename(config).to_s)
        return {} unless cache

        columns, indexes, keys = %i[@columns @indexes @primary_keys].map { |name| cache.instance_variable_get(name) }
        columns.to_h do |name, list|
          indexed = [*indexes[name]&.map(&:columns), keys[name]].flat_map { |columns| SchemaSql.leading(columns) }
          [name, Table.new(list.to_h { |column| [column.name, Column.new((column.type unless column.try(:array?)), column.null)] }, indexed.to_set)]
        end
      end
    end
  end
end
