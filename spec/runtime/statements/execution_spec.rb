# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "running a statement" do
  include CallLanes

  it "reaches the driver without Rails' intermediate steps" do
    skipping = /#retrieve_connection_pool|Handle#start|SQLite3::Statement#each/
    titles = -> { Rails.logger.log_at(:info) { Article.order(:id).pluck(:title) + [Article.find(Article.first.id).title] } }
    expect(lowered(skipping:, &titles)).to all(be_a(String))
  end

  it "calls the to_a of a module that is included in SQLite's statements" do
    SQLite3::Statement.include(patch = Module.new)
    patch.define_method(:to_a) { super().reverse }
    expect(kept { Article.with_connection { |connection| connection.select_values("SELECT 1 UNION ALL SELECT 2") } }).to eq [2, 1]
  ensure
    patch.remove_method(:to_a)
  end

  it "finds a PostgreSQL column's type by its modifier, until another is registered" do
    types = lambda do
      map = ActiveRecord::Type::HashLookupTypeMap.new
      map.register_type(1043) { |_, modifier, name| ActiveModel::Type::String.new(limit: modifier + name.size) }
      found = [[5, ""], [9, ""], [5, ""], [5, "text"]].map { |details| map.fetch(1043, *details) }
      map.register_type(1043, ActiveModel::Type::Integer.new)
      [found.map(&:limit), found[0].equal?(found[2]), map.fetch(1043, 5, "").type, map.fetch(1, 5, "") { :unknown }]
    end
    expect(kept(&types)).to eq [[5, 9, 5, 9], true, :integer, :unknown]

    map = ActiveRecord::Type::HashLookupTypeMap.new.tap { |all| all.register_type(23, ActiveModel::Type::Integer.new) }
    expect(lowered(skipping: /Map#fetch_or_store/) { map.fetch(23, -1, "").type }).to eq :integer
  end

  it "totals the request's queries as Rails does, with the cache and without" do
    totals = lambda do
      ActiveRecord::RuntimeRegistry.reset
      Article.cache { 2.times { Article.count } }
      Article.count
      registry = ActiveRecord::RuntimeRegistry.try(:stats) || ActiveRecord::RuntimeRegistry
      [registry.queries_count, registry.cached_queries_count, registry.sql_runtime > 0]
    end
    expect(kept(&totals)).to eq [3, 1, true]
  end

  it "translates an error, and names its statement" do
    failure = lambda do
      Article.where("nowhere = 1").to_a
    rescue ActiveRecord::StatementInvalid => error
      [error.message, error.sql, error.cause.class]
    end
    expect(kept(&failure)).to match [/no such column/, /nowhere = 1/, SQLite3::SQLException]
  end

  it "runs query transformers, and begins a lazy transaction first" do
    ActiveRecord.query_transformers << (transformer = ->(sql, _) { "#{sql} /* tagged */" })
    sent = lambda do
      statements = []
      ActiveSupport::Notifications.subscribed(->(event) { statements << event.payload[:sql] }, "sql.active_record") { Article.transaction { Article.count } }
      statements
    end
    expect(kept(&sent)).to match [/begin/i, /COUNT.*tagged/, /commit/i]
  ensure
    ActiveRecord.query_transformers.delete(transformer)
  end

  it "takes the pool of the current role and shard" do
    base = stub_const("ShardedRecord", Class.new(ActiveRecord::Base) { self.abstract_class = true })
    config = ->(name) { {adapter: "sqlite3", database: File.join(PlainApp::SCRATCH, "#{name}.sqlite3")} }
    base.connects_to shards: {default: {writing: config.call(:first), reading: config.call(:replica)}, other: {writing: config.call(:other)}}
    model = Class.new(base)
    database = -> { File.basename(model.connection_pool.db_config.database, ".*") }
    databases = -> { [database.call, base.connected_to(role: :reading, &database), base.connected_to(shard: :other, &database), database.call] }
    expect(kept(&databases)).to eq %w[first replica other first]
    expect(lowered(skipping: /#retrieve_connection_pool/, &database)).to eq "first"
  ensure
    [%i[writing default], %i[reading default], %i[writing other]].each { |role, shard| base.connection_handler.remove_connection_pool(base.name, role:, shard:) }
  end

  it "follows a change to the name or the default shard of a model's connection" do
    base = stub_const("MovingRecord", Class.new(ActiveRecord::Base) { self.abstract_class = true })
    model = Class.new(base)
    expect(lowered(skipping: /#retrieve_connection_pool/) { model.connection_pool.equal?(Article.connection_pool) }).to be true
    base.establish_connection(adapter: "sqlite3", database: ":memory:")
    expect(kept { model.connection_pool.db_config.database }).to eq ":memory:"
    model.default_shard = :nowhere
    expect(outcome { model.connection_pool }).to eq(Roundhouse.stock { outcome { model.connection_pool } }).and include(/nowhere/)
  ensure
    base.remove_connection
  end

  it "has the query cache on for exactly the length of a request, with a session for asynchronous queries" do
    inside = lambda do
      Rails.application.executor.wrap do
        session = ActiveRecord::Base.asynchronous_queries_session
        [Article.connection_pool.query_cache_enabled, session.active?, session.try(:synchronize) { :held } || :held, session]
      end.then { |*seen, session| [*seen, session.active?, Article.connection_pool.query_cache_enabled] }
    end
    expect(kept(&inside)).to eq [true, true, :held, false, false]
    lookups = -> { 0.then { |count| TracePoint.new(:call) { count += 1 }.enable(target: Article.connection_pool.method(:query_cache), &inside) && count } }
    expect(lookups.call).to be < Roundhouse.stock(&lookups)
  end

  it "keeps no more for thousands of distinct statements and list lengths than for a few" do
    held = lambda do |range|
      range.each { |n| Article.where("id = #{n}").where(id: [*1..n % 300]).limit(1).ids }
      GC.start
      GC.stat(:heap_live_slots)
    end
    settled = held.call(0...1000)
    expect(held.call(1000...Integer(ENV.fetch("ROUNDHOUSE_STATEMENTS", 6000))) - settled).to be < 2000
  end
end
