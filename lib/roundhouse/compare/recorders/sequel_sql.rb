# frozen_string_literal: true

module Roundhouse
  module Compare
    module Recorders
      # Each statement that Sequel runs, with its arguments.
      class SequelSql
        # @rbs @journal: Journal

        #: (Journal) -> void
        def initialize(journal)
          @journal = journal
        end

        #: (Patches) -> void
        def install(patches)
          return unless defined?(::Sequel::Database)

          log = patches.replace(::Sequel::Database, :log_connection_yield) do |database, sql, connection, arguments, &statement|
            @journal.record(:sql) { [sql.b, (Description.of(arguments) if arguments)].compact.join(" ") }
            log.bind_call(database, sql, connection, arguments, &statement)
          end
        end
      end
    end
  end
end
