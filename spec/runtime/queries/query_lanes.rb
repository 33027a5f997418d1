# frozen_string_literal: true

require_relative "library"

# Runs queries on stock Rails and with only the query paths linked, and compares all that can be seen of them.
module QueryLanes
  QUERIES = Roundhouse::Runtime::Queries
  PATHS = [Roundhouse::Runtime::Records::Traits, QUERIES::Relations, QUERIES::Scopes,
    QUERIES::Conditions, QUERIES::Orders, QUERIES::Merges, QUERIES::Plans, QUERIES::Terminals].map { |runtime| runtime::PATH } +
    Roundhouse::Runtime::PATHS.select { |path| %i[pools query_events notifications result_types sqlite_rows].include?(path.name) }
  Outcome = Data.define(:result, :error, :statements)

  # Rails methods that only the slow way reaches.
  SLOW_WAY = {
    relation: %i[build_arel], tree: %i[visit_Arel_Nodes_SelectCore], conditions: %i[expand_from_hash], orders: %i[preprocess_order_args],
    merges: %i[merge_clauses], scopes: %i[_scoping], default_scopes: %i[evaluate_default_scope], finders: %i[respond_to_missing?]
  }.freeze

  def on_stock(&) = Roundhouse.boot.linker.suspend(Roundhouse::Runtime::PATHS, &)

  def lowered
    Roundhouse.boot.linker.suspend(Roundhouse::Runtime::PATHS - PATHS) do
      expect(Roundhouse.boot.linker.unlinked.slice(*PATHS.map(&:name))).to be_empty
      yield
    end
  end

  # Each lane runs the block three times: a model's schema must be loaded, and its shape recorded, before a plan can run.
  # `skipping` names the slow ways that stock takes and the warm lowered lane must not; `keeping`, those that both take.
  def same_outcome(skipping: [], keeping: [], &query)
    raise ArgumentError, "say how the lowered lane runs" if Array(skipping).empty? && Array(keeping).empty?

    Library::MODELS.each(&:attribute_types)
    run = -> { [Array.new(2) { observe(&query) }, calls_in { observe(&query) }] }
    expected, stock_calls = on_stock(&run)
    actual, lowered_calls = lowered(&run)
    expect(actual).to eq(expected)

    skipped, kept = [skipping, keeping].map { |ways| SLOW_WAY.values_at(*ways).flatten }
    expect(stock_calls).to include(*skipped, *kept)
    expect(lowered_calls & (skipped + kept)).to match_array(kept)
    expected.last
  end

  def observe
    statements = []
    result = watching(statements) { plain(yield) }
    Outcome.new(result:, error: nil, statements:)
  rescue => error
    Outcome.new(result: nil, error: [error.class, error.message.gsub(/0x\h+/, "0x")], statements:)
  end

  # An object as plain data, down to each Arel node's fields.
  def plain(object)
    case object
    when ActiveRecord::Base then [object.class, object.attributes, object.readonly?, object.strict_loading?, cached_associations(object)]
    when ActiveRecord::Relation then [object.class, object.null_relation?, plain(object.values.to_a)]
    when ActiveModel::Attribute then [object.class, object.name, plain(object.value_before_type_cast), object.type.class]
    when Arel::Table then [object.name, object.table_alias]
    when Arel::Nodes::SqlLiteral then [:sql, object.to_s, object.retryable]
    when Arel::Nodes::Node, Arel::SelectManager, ActiveRecord::Relation::WhereClause, ActiveRecord::Relation::FromClause
      [object.class, *object.instance_variables.map { |name| plain(object.instance_variable_get(name)) }]
    when ActiveRecord::Associations::JoinDependency then object.reflections.map(&:name)
    when Array, Struct then object.to_a.map { |element| plain(element) }
    when Hash then object.transform_values { |value| plain(value) }
    else object
    end
  end

  private

  def cached_associations(record) = record.class.reflect_on_all_associations.map(&:name).select { |name| record.association_cached?(name) }

  # The one method that shows whether a statement is prepared and retried.
  def watching(statements, &)
    trace = TracePoint.new(:call) do |point|
      sql, name, binds, prepare, retried = %i[sql name binds prepare allow_retry].map { |local| point.binding.local_variable_get(local) }
      next if name == "SCHEMA" || !sql.match?(/\A\s*(SELECT|WITH)\b/)

      statements << {sql:, encoding: sql.encoding, frozen: sql.frozen?, name:, binds: plain(binds), prepare:, retried:}
    end
    adapter = Library::Record.lease_connection.class
    trace.enable(target: adapter.instance_method((Rails::VERSION::MAJOR < 8) ? :internal_exec_query : :internal_execute), &)
  end

  def calls_in(&)
    calls = Set.new
    TracePoint.new(:call) { |point| calls << point.method_id if point.path.match?(%r{/lib/(active_record|arel)/}) }.enable(&)
    calls.to_a
  end
end

RSpec::Matchers.define :send_sql do |*patterns|
  match { |outcome| outcome.error.nil? && values_match?(patterns, outcome.statements.map { |statement| statement[:sql] }) }
end
