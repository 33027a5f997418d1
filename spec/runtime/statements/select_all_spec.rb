# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "a SELECT and the query cache" do
  include CallLanes

  def events(&)
    seen = []
    record = ->(event) { seen << event.payload.slice(:sql, :name, :cached, :row_count, :allow_retry, :affected_rows) }
    [ActiveSupport::Notifications.subscribed(record, "sql.active_record", &), seen]
  end

  it "hits, misses and evicts as Rails does, for keys that differ only in a bind's name, type or spelling" do
    attribute, integer = ActiveRecord::Relation::QueryAttribute, ActiveModel::Type::Integer
    binds = -> { [1, 1.0, "1", "01", 2].product(%w[id size], [integer.new, integer.new(limit: 8)]).map { |value, name, type| attribute.new(name, value, type) } + [1, 1.0, "a", nil] }
    history = lambda do
      random, version = Random.new(RSpec.configuration.seed), Concurrent::AtomicFixnum.new
      store = ActiveRecord::ConnectionAdapters::QueryCache::Store.new(version, 6).tap { |made| made.enabled = true }
      Array.new(1500) do |step|
        key = random.rand(12).zero? ? "SELECT 1" : ["SELECT ?", [binds.call.sample(random:)]]
        [-> { version.increment }, -> { store.clear }, -> { store.enabled = false }][random.rand(90)]&.call
        [random.rand(5).zero? ? store[key] : store.compute_if_absent(key) { step }, store.size].tap { store.enabled = true }
      end
    end
    expect(history.call).to eq Roundhouse.stock(&history)
    lowered(skipping: /QueryAttribute#hash/) { Article.cache { Array.new(2) { Article.find_by(id: 1)&.title } } }
  end

  it "forgets at a write what was cached in the other lane" do
    title = -> { Article.where(id: Article.minimum(:id)).pick(:title) }
    Article.transaction do
      titles = Article.cache do
        title.call
        Roundhouse.stock { title.call && Article.update_all(title: "First") }
        [title.call, Roundhouse.stock(&title), Article.update_all(title: "Second") && Roundhouse.stock(&title)]
      end
      expect(titles).to eq %w[First First Second]
      raise ActiveRecord::Rollback
    end
  end

  it "tells a subscriber of each hit, and gives each caller its own rows" do
    twice = -> { Article.cache { Article.with_connection { |connection| Array.new(2) { connection.select_all(+"SELECT 1 AS n", "Probe").rows.push(2) } } } }
    rows, seen = kept { events(&twice) }
    expect([rows, seen.map { |payload| payload[:cached] }]).to eq [[[[1], 2]] * 2, [nil, true]]
  end

  it "finds nothing for a bind that is out of range" do
    kept { [Article.find_by(id: 2**70), Article.cache { Article.find_by(id: 2**70) }] }
  end

  context "from Rails 8.1", if: Roundhouse::RailsVersion.results_count_affected_rows? do
    it "goes straight to the adapter's execution" do
      counts = -> { Rails.logger.log_at(:info) { Article.cache { Array.new(2) { Article.find_by(id: 1)&.id } } } }
      lowered(skipping: /#(arel_from_relation|internal_exec_query|cache_notification_info)\z|Result#initialize\z|TypeMap#lookup/, &counts)
    end

    it "gives the results that Rails builds, down to their Marshal bytes" do
      parts = lambda do |sql|
        result = Article.with_connection { |connection| connection.exec_query(sql) }
        [Marshal.dump(result), [result, result.columns, result.rows, result.to_a, result.column_types].map(&:frozen?)]
      end
      ["SELECT id, title FROM articles", "SELECT id FROM articles WHERE 0"].each { |sql| lowered(skipping: /Result#initialize\z/) { parts.call(sql) } }
      ["UPDATE articles SET title = title", "DELETE FROM articles WHERE 0"].each { |sql| kept { parts.call(sql) } }
    end

    %i[select internal_exec_query to_sql_and_binds cache_sql cache_notification_info].each do |name|
      it "calls an adapter's own #{name}" do
        base = stub_const("ProbedRecord", Class.new(ActiveRecord::Base) { self.abstract_class = true })
        base.establish_connection(adapter: "sqlite3", database: ":memory:")
        connection, calls = base.lease_connection.tap(&:verify!), []
        connection.define_singleton_method(name) { |*arguments, **options, &block| calls.push(name) && super(*arguments, **options, &block) }
        twice = -> { connection.clear_query_cache && connection.cache { 2.times { connection.select_all("SELECT 1") } } }
        expect(kept { calls.clear && twice.call && calls.dup }).to include(name)
      ensure
        base.remove_connection
      end
    end

    it "looks a statement's types up again once another is registered" do
      statement = SQLite3::Database.new(":memory:").tap { |database| database.execute("CREATE TABLE t (n money)") }.prepare("SELECT n FROM t")
      map = ActiveRecord::Type::TypeMap.new
      types = [ActiveModel::Type::Integer.new, ActiveModel::Type::Decimal.new].map { |type| map.register_type("money", type) && statement._roundhouse_types(map) }
      expect(types.flatten.map(&:type)).to eq %i[integer decimal]
    end
  end
end
