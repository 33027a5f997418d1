# frozen_string_literal: true

module Roundhouse
  # Every difference between Rails versions that roundhouse's own code must know of.
  # Which bodies Rails' methods have in each release is in linker/known_definitions.json.
  module RailsVersion
    # The series whose behaviour the methods below describe. A later Rails is taken for the latest that is known.
    #: () -> String
    def self.series = from?(8, 1) ? "8.1" : "#{::Rails::VERSION::MAJOR}.#{::Rails::VERSION::MINOR}"

    # The instance variable that says whether a SafeBuffer is still safe, and whether it is set when it is.
    #: () -> [String, bool]
    def self.safe_buffer_mark = from?(8, 1) ? ["@html_unsafe", false] : ["@html_safe", true]

    #: () -> bool
    def self.hidden_fields_without_autocomplete? = from?(8, 1) && !!::ActionView::Base.remove_hidden_field_autocomplete

    # Whether a hidden field's `autocomplete` is a default, written first, rather than a fixed value, written last.
    #: () -> bool
    def self.hidden_fields_default_autocomplete? = from?(8, 1)

    # Whether `textarea` and `checkbox` are the helpers' names, and the older spellings their aliases.
    #: () -> bool
    def self.one_word_fields? = from?(8, 0)

    # Whether a form is written with `content_tag`, rather than appended to its start tag.
    #: () -> bool
    def self.form_is_one_element? = from?(8, 1)

    # The methods by which a field gets its name and id.
    #: () -> Array[Symbol]
    def self.field_namers = from?(8, 0) ? %i[add_default_name_and_field add_default_name_and_field_for_value] : %i[add_default_name_and_id add_default_name_and_id_for_value]

    # The instance variable by which a list of uncountable words matches a word.
    #: () -> Symbol
    def self.uncountables_matcher = from?(8, 1) ? :@pattern : :@regex_array

    # Whether there are settings that put a nonce on every script and stylesheet tag.
    #: () -> bool
    def self.automatic_nonces? = from?(8, 1)

    # What a relation calls its model, in its reader and in its instance variables.
    #: () -> Symbol
    def self.relation_model = from?(8, 0) ? :model : :klass

    # The settings that make a model list its columns in each SELECT.
    #: () -> Array[Symbol]
    def self.column_filters = from?(8, 1) ? %i[ignored_columns only_columns] : %i[ignored_columns]

    # Whether the query cache passes on `allow_retry` for a query that is given as a string.
    #: () -> bool
    def self.query_cache_retries_strings? = from?(8, 1)

    # Whether an SQL literal may make a query retryable again, after an earlier node has ruled that out.
    #: () -> bool
    def self.literals_overwrite_retry? = !from?(8, 0) && ::Rails::VERSION::TINY < 4

    # What `exists?` selects. Only a literal that says so may be retried.
    #: () -> String
    def self.exists_projection = from?(8, 1) ? ::Arel.sql("1 AS one", retryable: true) : "1 AS one"

    # How an association reads what its scope unscopes. It changed in a patch release.
    #: () -> Symbol
    def self.unscope_values_reader
      ::ActiveRecord::Relation.method_defined?(:table_name_qualified_unscope_values) ? :table_name_qualified_unscope_values : :unscope_values
    end

    # Whether an association has a method that passes its owner's strict loading on to a record.
    #: () -> bool
    def self.strict_loading_setter? = from?(8, 0)

    # Whether a record keeps its row as an array with the indexes of its columns, rather than as a hash.
    #: () -> bool
    def self.indexed_rows? = from?(8, 0)

    # Whether `to_json` takes `escape:`, and U+2028 and U+2029 may be left as they are.
    #: () -> bool
    def self.optional_json_escapes? = from?(8, 1)

    # Whether `to_json` takes `escape_html_entities:`.
    #: () -> bool
    def self.json_html_option? = from?(8, 0)

    # Whether `as_json` is given frozen options.
    #: () -> bool
    def self.frozen_json_options? = from?(8, 0)

    # Whether Action Dispatch validates a header's IP addresses as a list, rather than while it splits the header.
    #: () -> bool
    def self.sanitizes_ip_lists? = from?(8, 1)

    #: () -> bool
    def self.rack2? = ::Rack::RELEASE.start_with?("2.")

    # The owner and name of the method that halts a chain of callbacks on `throw :abort`, or that makes the proc which does.
    #: () -> [String, Symbol]
    def self.default_terminator
      chain = "ActiveSupport::Callbacks::CallbackChain"
      from?(8, 1) ? ["#{chain}::DefaultTerminator", :call] : [chain, :default_terminator]
    end

    # Whether the executor completes through the server's `rack.response_finished`, where it offers that.
    #: () -> bool
    def self.response_finished_hooks? = from?(8, 1)

    # The owner of the executor's hooks for the query cache.
    #: () -> String
    def self.query_cache_hooks = from?(8, 1) ? "ActiveRecord::QueryCache::ExecutorHooks." : "ActiveRecord::QueryCache."

    # Whether a session of asynchronous queries has a lock.
    #: () -> bool
    def self.locking_query_sessions? = from?(8, 0)

    # Whether the router tells a request its route, rather than that route's pattern, and unescapes segments with CGI.
    #: () -> bool
    def self.request_knows_route? = from?(8, 1)

    # Whether Action Dispatch parses parameters itself, rather than through Rack's `GET` and `POST`.
    #: () -> bool
    def self.param_builder? = from?(8, 0)

    # Whether there is `expect`, and a list of permitted names tells an array of hashes from a hash.
    #: () -> bool
    def self.explicit_arrays? = from?(8, 0)

    # Whether a model is told of an attribute that has no writer, through `attribute_writer_missing`.
    #: () -> bool
    def self.missing_writer_hook? = from?(8, 0)

    # Whether an adapter keeps the instrumenter of the thread that made it.
    #: () -> bool
    def self.adapter_keeps_instrumenter? = !from?(8, 0)

    # Whether the registry of database time is itself the subscriber, rather than a block beside it.
    #: () -> bool
    def self.runtime_registry_subscribes_itself? = from?(8, 1)

    # Whether a model has a mode of strict loading for its records.
    #: () -> bool
    def self.strict_loading_modes? = from?(8, 0)

    # Whether a record starts with a variable for what its last transaction returned. Patch releases of each series added it.
    #: () -> bool
    def self.transaction_return_status?
      probe = Class.new { define_method(:init_internals) {} }.new
      ::ActiveRecord::Transactions.instance_method(:init_internals).bind_call(probe)
      probe.instance_variable_defined?(:@_last_transaction_return_status)
    end

    # Whether the executor reports any exception, and the cause of a template's. It changed in a patch release.
    #: () -> bool
    def self.executor_unwraps_errors? = from?(8, 0) || !Linker::Definition.as_in?("7.2.2", "ActionDispatch::Executor", :call)

    # The constant by which an app has the subscriber that collects statements for `explain`. From 8.1 it subscribes only when needed.
    #: () -> String
    def self.explain_subscriber = from?(8, 1) ? "ActiveRecord::ExplainSubscriber" : "ActiveRecord"

    # Whether an adapter is handed its driver's connection in `perform_query`.
    #: () -> bool
    def self.adapters_perform_queries? = from?(8, 0)

    #: (Integer, Integer) -> bool
    def self.from?(major, minor) = (@number ||= ::Rails::VERSION::MAJOR * 100 + ::Rails::VERSION::MINOR) >= (major * 100 + minor)

    private_class_method :from?
  end
end
