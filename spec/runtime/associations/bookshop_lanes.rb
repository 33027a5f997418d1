# frozen_string_literal: true

require_relative "bookshop"

# Runs a block on stock Rails and lowered, and compares its result or error, its SQL, and the scope bodies that it ran.
module BookshopLanes
  Run = Struct.new(:result, :sql, :bodies, :calls)

  # Rails methods that only the slow way reaches.
  SLOW_WAY = {
    scope: "AssociationScope#add_constraints",
    statement: "Association#skip_statement_cache?",
    defaults: "ClassMethods#scope_for_association",
    inverse: "Association#foreign_key_values",
    loader_scope: "Association#reflection_scope",
    batch: "LoaderQuery#hash",
    tree: "Branch#initialize",
    ancestry: "Branch#likely_reflections",
    cache: "Associations#association_instance_get",
    staleness: "Association#stale_target?",
    keys: "BelongsToAssociation#replace_keys",
    relation: "Relation#initialize",
    copy: "Relation#reset",
    spawn: "SpawnMethods#spawn",
    records: "LoaderRecords#records",
    owners: "Association#associate_records_to_owner",
    settings: "#aggregate_reflections"
  }.freeze

  # Returns the result. Stock must take each slow way in `skipping`, and lowered code must not.
  def in_both_lanes(skipping:, &block)
    # Once before, so that both lanes find the schema loaded and Rails' statements cached.
    stock = Roundhouse.stock { Array.new(2) { observe(&block) }.last }
    lowered = observe(&block)
    expect(lowered.to_h.except(:calls)).to eq(stock.to_h.except(:calls))
    slow_way = SLOW_WAY.fetch_values(*skipping)
    expect(slow_way & stock.calls.to_a).to eq(slow_way)
    expect(slow_way & lowered.calls.to_a).to be_empty
    lowered.result
  end

  def observe(&block)
    Bookshop.tenant = 1
    Bookshop.bodies.clear
    sql, calls = [], Set.new
    trace = TracePoint.new(:call) { |point| calls << "#{point.defined_class.name&.demodulize}##{point.method_id}" if point.path.include?("/active_record/") }
    record = lambda do |event|
      name, text, binds = event.payload.values_at(:name, :sql, :binds)
      sql << [name, text, binds.map { |bind| bind.try(:value_for_database) || bind }] unless name == "SCHEMA"
    end
    result = ActiveSupport::Notifications.subscribed(record, "sql.active_record") { trace.enable(target_thread: Thread.current) { outcome(&block) } }
    Run.new(result, sql, Bookshop.bodies.dup, calls)
  end

  def outcome
    yield
  rescue => error
    [error.class, error.message.lines.first.gsub(/0x\h+/, "0x")]
  end

  # All that later calls on a relation depend on.
  def describe_scope(scope)
    values = scope.values.map { |name, value| [name, value.is_a?(Array) ? value.map(&:class) : value.class] }
    [scope.class.inspect, values, scope.null_relation?, scope.extensions, scope.references_values, scope.includes_values, scope.clone.to_sql]
  end

  # A record, and which records are in its loaded associations. One that was met before is only named.
  def describe_loaded(record, seen = {}.compare_by_identity)
    return record.map { |each| describe_loaded(each, seen) } if record.is_a?(Array)
    return record && seen[record] if record.nil? || seen.key?(record)

    seen[record] = seen.size
    associations = record.instance_variable_get(:@association_cache).map do |name, association|
      [name, association.loaded?, describe_loaded(association.target, seen)]
    end
    [record.class.name, record.id, record.strict_loading?, record.strict_loading_mode, record.readonly?, associations]
  end

  # Puts a method on the class or module for the length of the block.
  def with_method(owner, name, body)
    owner.define_method(name, &body)
    yield
  ensure
    owner.remove_method(name)
  end
end
