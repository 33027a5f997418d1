# frozen_string_literal: true

require_relative "../recorder"
require_relative "../reflection/schema"
require_relative "../template_ruby"

module Roundhouse
  module Audit
    # Runs a SQLite app's static queries against its schema, held in memory by the app's own adapter. That gives each one's SQL,
    # and SQLite's word on whether its columns exist. The app's database is never opened.
    class Rehearsal
      # @rbs @ready: bool?

      # @rbs skip
      Result = Data.define(:sql, :missing_column)
      # Each stands for the query that it would run.
      LOADING = %w[each find_each map].freeze #: Array[String]

      # Nil for another adapter, an app with no schema dump, or a chain that cannot run outside a request.
      #: (Hash[String, untyped]) -> untyped
      def run(query)
        model = Object.const_get(query["model"])
        return unless model.connection_specification_name == ::ActiveRecord::Base.connection_specification_name && ready?

        statements = []
        listener = ->(event) { statements << event.payload[:sql] unless event.payload[:name] == "SCHEMA" }
        error = ::ActiveSupport::Notifications.subscribed(listener, "sql.active_record") { TemplateRuby.quietly { attempt(model, query["steps"]) } }
        Result.new(statements.last, error&.message&.[](/no such column: "?([\w.]+)/, 1)) if statements.any?
      end

      private

      #: (untyped, Array[Hash[String, untyped]]) -> StandardError?
      def attempt(model, steps)
        result = steps.inject(model) do |receiver, step|
          # @type var receiver: untyped
          LOADING.include?(step["name"]) ? receiver.all : receiver.public_send(step["name"], *step["arguments"].map { |node| Recorder.value(node) { 1 } })
        end
        result.load if ::ActiveRecord::Relation === result
        nil
      rescue => error
        error
      end

      #: () -> bool
      def ready?
        @ready = load_schema if @ready.nil?
        @ready || false
      end

      #: () -> bool
      def load_schema
        config = ::ActiveRecord::Base.connection_db_config
        path = Reflection::Schema.dump_of(config) if config.adapter == "sqlite3"
        return false unless path

        ::ActiveRecord::Base.establish_connection(config.configuration_hash.except(:url, :readonly, :flags).merge(database: ":memory:"))
        connection = ::ActiveRecord::Base.lease_connection
        TemplateRuby.quietly do
          ::ActiveRecord::Migration.suppress_messages { path.end_with?(".rb") ? load(path) : connection.raw_connection.execute_batch(tables_in(path)) }
        end
        true
      rescue StandardError, ScriptError
        false # As when a table needs an extension that is not installed here.
      end

      # SQLite dumps its own tables too, and refuses to make them.
      #: (String) -> String
      def tables_in(path) = File.read(path, mode: "r:BOM|UTF-8").gsub(/^CREATE TABLE sqlite_\w+.*;/, "")
    end
  end
end
