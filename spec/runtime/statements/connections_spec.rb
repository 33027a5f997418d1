# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "pools and their connections" do
  include CallLanes

  let(:base) { stub_const("PooledRecord", Class.new(ActiveRecord::Base) { self.abstract_class = true }) }
  let(:pool) { connect }

  after { base.remove_connection if base.connection_specification_name == base.name }

  def connect(**options) = base.establish_connection(adapter: "sqlite3", database: ":memory:", **options)

  def in_request(&) = Rails.application.executor.wrap(&)

  describe "the list of pools" do
    it "is not walked by a request, nor by a write" do
      request = -> { in_request { [Article.connection_pool.query_cache_enabled, Article.where(id: 0).delete_all] }.tap { Article.release_connection } }
      request.call
      expect(lowered(skipping: /#(each_pool_config|get_pool_manager|enable_query_cache!|disable_query_cache!)\z/, &request)).to eq [true, 0]
    end

    it "follows pools that are added, replaced, discarded and removed" do
      history = lambda do
        cached = -> { in_request { [base.connection_pool.query_cache_enabled, base.connection_pool.equal?(Article.connection_pool)] } }
        seen = [cached.call, connect && cached.call, connect(query_cache: false) && cached.call]
        old = connect.tap { cached.call }
        old.pool_config.discard_pool!
        seen.push(cached.call, base.connection_pool.equal?(old), base.remove_connection && cached.call)
      end
      expect(kept(&history)).to eq [[true, true], [true, false], [false, false], [true, false], false, [true, true]]
    end

    it "follows a stub of one configuration's pool" do
      config = pool.pool_config.tap { in_request { base.connection_pool } }
      allow(config).to receive(:pool).and_return(other = pool.class.new(config))
      expect(kept { in_request { [base.connection_pool.equal?(other), other.query_cache_enabled] } }).to eq [true, true]
    end

    it "follows a model to another connection's name" do
      model = Class.new(ActiveRecord::Base).tap { pool }
      moves = -> { [base.name, nil].map { |name| model.tap { model.connection_specification_name = name }.connection_pool.equal?(pool) } }
      expect(kept(&moves)).to eq [true, false]
    end

    it "gives back a connection that a request kept, also after its pool has disconnected" do
      held = -> { Array.new(2) { in_request { pool.lease_connection }.then { pool.stat[:busy].tap { pool.disconnect! } } } }
      expect(kept(&held)).to eq [0, 0]
    end

    it "leaves a cache that was on already, and clears each at a write" do
      sizes = lambda do
        pool.enable_query_cache do
          in_request { base.with_connection { |connection| connection.select_value("SELECT 1") } }
          [pool.query_cache_enabled, pool.query_cache.size, Article.where(id: 0).delete_all && pool.query_cache.size]
        end
      end
      expect(kept(&sizes)).to eq [true, 1, 0]
    end

    it "uses each thread's own caches, though it has a copy of another's state" do
      pool
      enabled = lambda do
        in_request { nil }
        state = Thread.current.active_support_execution_state
        Thread.new do
          Thread.current.active_support_execution_state = state.dup
          in_request { pool.query_cache_enabled }
        end.value
      end
      expect(kept(&enabled)).to be true
    end

    %i[enable_query_cache! disable_query_cache! clear_query_cache active_connection?].each do |name|
      it "calls a pool's own #{name}" do
        calls = []
        pool.define_singleton_method(name) { calls.push(name) && super() }
        expect(kept { calls.clear && in_request { Article.where(id: 0).delete_all } && calls.dup }).to include(name)
      end
    end
  end

  describe "a lease" do
    it "is taken and given back without the queue's own steps" do
      state = ->(connection) { [connection.in_use?.equal?(Thread.current), !connection.query_cache.nil?, pool.stat[:busy]] }
      states = -> { pool.with_connection { |connection| [state.call(connection), connection] }.then { |held, connection| [held, state.call(connection)] } }
      expect(lowered(skipping: /#(acquire_connection|checkin|internal_poll)\z/, &states)).to eq [[true, true, 1], [false, false, 0]]
    end

    it "goes to a thread that is waiting, and never to two at once" do
      single, holders = connect(pool: 1), []
      take = -> { single.with_connection { holders.push(1).size.tap { Thread.pass || holders.pop } } }
      expect(Array.new(4) { Thread.new { Array.new(25) { take.call } } }.flat_map(&:value).uniq).to eq [1]
    end
  end

  describe "a statement", if: Roundhouse::RailsVersion.results_count_affected_rows? do
    # All that the adapter does about these errors, when attempts raise them in turn.
    def handling(errors, within:, idle:, **options)
      connection = connect.lease_connection.tap(&:verify!).tap(&:clean!)
      connection.instance_variable_set(:@last_activity, nil) if idle
      steps, pending = [], errors.map(&:new)
      driver = connection.instance_variable_get(:@raw_connection)
      driver.define_singleton_method(:prepare) { |sql, &block| (sql == "SELECT 2" && steps.push(:attempt) && pending.any?) ? raise(pending.shift) : super(sql, &block) }
      trace = TracePoint.new(:call) { |point| steps << point.method_id if %i[verify! reconnect! backoff invalidate_transaction handle_warnings].include?(point.method_id) }
      attempt = lambda do
        connection.execute("SELECT 1") if within == :used_transaction
        trace.enable { steps.push(connection.execute("SELECT 2", **options)) }
      rescue Exception => error # standard:disable Lint/RescueException
        steps.push(error.class, error.cause.class, error.try(:sql))
      ensure
        steps.push(connection.verified?, connection.seconds_since_last_activity.nil?, connection.current_transaction.dirty?)
      end
      within ? connection.transaction { attempt.call } : attempt.call
      steps
    ensure
      base.remove_connection
    end

    it "that fails is translated, retried and reconnected as on Rails" do
      allow_any_instance_of(ActiveRecord::ConnectionAdapters::SQLite3Adapter).to receive(:sleep)
      lost = ActiveRecord::ConnectionFailed
      failures = [[], [lost], [lost, lost], [ActiveRecord::Deadlocked], [ActiveRecord::Deadlocked, lost], [SQLite3::SQLException], [Interrupt]]
      cases = failures.product([nil, :transaction, :used_transaction], [true, false], [true, false])
      history = -> { cases.map { |errors, within, idle, allow_retry| handling(errors, within:, idle:, allow_retry:) } }
      expect(history.call).to eq(Roundhouse.stock(&history)).and include(include(:attempt, :reconnect!))
    end

    it "that succeeds goes straight to the driver" do
      select = -> { Rails.logger.log_at(:info) { pool.with_connection { |connection| connection.select_value("SELECT 1") } } }
      lowered(skipping: /#(raw_execute|log|with_raw_connection)\z/, &select)
    end

    %i[raw_execute log with_raw_connection preprocess_query type_casted_binds type_cast handle_warnings dirty_current_transaction].each do |name|
      it "calls an adapter's own #{name}" do
        connection, calls = pool.lease_connection.tap(&:verify!), []
        connection.define_singleton_method(name) { |*arguments, **options, &block| calls.push(name) && super(*arguments, **options, &block) }
        expect(kept { calls.clear && Rails.logger.log_at(:info) { connection.select_value("SELECT ?", "Probe", [1]) } && calls.dup }).to include(name)
      end
    end

    it "binds what Rails binds" do
      values = [1, "a", "a".b, "é".encode("ISO-8859-1"), :a, nil, true, 1.5r, BigDecimal("1.5"), Time.zone.at(1.5), Time.utc(2000), Date.new(2000)]
      kept { pool.with_connection { |connection| values.map { |value| connection.type_cast(value) } } }
      lowered(skipping: /Adapters::Quoting#type_cast/) { pool.with_connection { |connection| connection.type_cast(Time.zone.at(1.5)) } }
    end
  end
end
