# frozen_string_literal: true

module Roundhouse
  # How the versions differ in relations, records and associations.
  module RailsVersion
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

    # Whether the table that an ordering names is noted as a literal that may be retried. Patch releases differ.
    #: () -> bool
    def self.literal_order_references?
      stock = Linker::Definition.own(::ActiveRecord::QueryMethods, :column_references)
      reference, = stock&.bind_call(Object.new, [::Arel::Table.new("probes")["id"].asc])
      ::Arel::Nodes::SqlLiteral === reference && reference.retryable
    end

    # Whether an association has a method that passes its owner's strict loading on to a record.
    #: () -> bool
    def self.strict_loading_setter? = from?(8, 0)

    # Whether a record keeps its row as an array with the indexes of its columns, rather than as a hash.
    #: () -> bool
    def self.indexed_rows? = from?(8, 0)

    # Whether a model has a mode of strict loading for its records.
    #: () -> bool
    def self.strict_loading_modes? = from?(8, 0)

    # Whether a class attribute is always assigned through the one writer that declared it, with its reader left as it is.
    #: () -> bool
    def self.one_writer_for_each_setting? = from?(8, 0)

    # Whether a record starts with a variable for what its last transaction returned. Patch releases of each series added it.
    #: () -> bool
    def self.transaction_return_status?
      probe = Class.new { define_method(:init_internals) {} }.new
      ::ActiveRecord::Transactions.instance_method(:init_internals).bind_call(probe)
      probe.instance_variable_defined?(:@_last_transaction_return_status)
    end
  end
end
