# frozen_string_literal: true

module Roundhouse
  module Compare
    # Where a PostgreSQL database's sequences stand. A rollback leaves them advanced, so the next lane's rows would get other ids.
    class Sequences
      # @rbs @pool: untyped
      # @rbs @positions: Array[untyped]

      NAMES = "SELECT format('%I.%I', schemaname, sequencename) FROM pg_sequences"

      #: (untyped) -> bool
      def self.in?(pool)
        pool.db_config.adapter_class.ancestors.any? { |ancestor| ancestor.name == "ActiveRecord::ConnectionAdapters::PostgreSQLAdapter" }
      end

      #: (untyped) -> void
      def initialize(pool)
        @pool = pool
        @positions = positions
      end

      # Safe only while nothing else writes to the database: an id that another client took would be given out again.
      #: () -> void
      def rewind
        @pool.with_connection do |connection|
          (@positions - positions).each do |position|
            connection.exec_query("SELECT setval(#{position.map { |value| connection.quote(value) }.join(", ")})", "SCHEMA")
          end
        end
      end

      private

      #: () -> Array[untyped]
      def positions
        @pool.with_connection do |connection|
          selects = connection.exec_query(NAMES, "SCHEMA").rows.flatten.map do |name|
            "SELECT #{connection.quote(name)}, last_value, is_called FROM #{name}"
          end
          next selects if selects.empty?

          connection.exec_query(selects.join(" UNION ALL "), "SCHEMA").rows
        end
      end
    end
  end
end
