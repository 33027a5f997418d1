# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "pools and their connections" do
  include CallLanes

  let(:base) { stub_const("PooledRecord", Class.new(ActiveRecord::Base) { self.abstract_class = true }) }
  let(:pool) { connect }

  after { base.remove_connection if base.connection_specification_name == base.name }

  def connect(**options) = base.establish_connection(adapter: "sqlite3", database: ":memory:", **options)

  def managers = ActiveRecord::Base.connection_handler.send(:connection_name_to_pool_manager)

  def in_request(&) = Rails.application.executor.wrap(&)

  describe "the list of pools" do
    it "is not walked by a request, nor by a write" do
      request = -> { in_request { [Article.connection_pool.query_cache_enabled, Article.where(id: 0).delete_all] }.tap { Article.release_connection } }
      request.call
      expect(lowered(skipping: /#(each_pool_config|enable_query_cache!|disable_query_cache!)\z/, &request)).to eq [true, 0]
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

    it "follows a stub of one manager's configurations" do
      other = pool.class.new(pool.pool_config)
      config = instance_double(pool.pool_config.class, pool: other)
      stubbed = lambda do
        connect.then { in_request { nil } }
        managers[base.name].define_singleton_method(:each_pool_config) { |*, &block| block.call(config) }
        in_request { other.query_cache_enabled }
      ensure
        managers.delete(base.name)
      end
      expect(kept(&stubbed)).to be true
    end

    it "follows a write to a manager's own table" do
      replaced = lambda do
        config = connect.pool_config.tap { in_request { nil } }
        config = config.class.new(base, config.db_config, :reading, :default).tap(&:pool)
        managers[base.name].instance_variable_get(:@role_to_shard_mapping)[:reading][:default] = config
        in_request { config.pool.query_cache_enabled }
      ensure
        managers.delete(base.name)
      end
      expect(kept(&replaced)).to be true
    end

    it "follows a name that is given another handler's pools" do
      handler = ActiveRecord::ConnectionAdapters::ConnectionHandler.new
      pool
      swap = lambda do
        other = handler.establish_connection({adapter: "sqlite3", database: ":memory:"}, owner_name: "Other#{handler.connection_pool_names.size}")
        in_request { nil }
        managers[base.name] = handler.send(:pool_managers).last
        [in_request { base.lease_connection && other.query_cache_enabled }, other.stat[:busy]]
      end
      expect(kept(&swap)).to eq [true, 0]
    end

    it "follows a model to another connection's name" do
      model = Class.new(ActiveRecord::Base).tap { pool }
      moves = -> { [base.name, nil].map { |name| model.tap { model.instance_variable_set(:@connection_specification_name, name) }.connection_pool.equal?(pool) } }
      expect(kept(&moves)).to eq [true, false]
    end

    it "hands a patch of the query cache's hook a list of its own" do
      hooks = Roundhouse::Linker::Definition.resolve(Roundhouse::RailsVersion.query_cache_hooks).attached_object
      pool
      spared = lambda do
        hooks.complete(hooks.run.tap { |pools| pools.delete(pool) })
        pool.query_cache_enabled
      ensure
        ActiveRecord::Base.connection_handler.each_connection_pool(&:disable_query_cache!)
      end
      expect(kept(&spared)).to be true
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

  describe "a statement", if: Roundhouse::RailsVersion.adapters_perform_queries? do
    it "binds what Rails binds" do
      values = [1, "a", "a".b, "é".encode("ISO-8859-1"), :a, nil, true, 1.5r, BigDecimal("1.5"), Time.zone.at(1.5), Time.utc(2000), Date.new(2000)]
      kept { pool.with_connection { |connection| values.map { |value| connection.type_cast(value) } } }
      lowered(skipping: /Adapters::Quoting#type_cast/) { pool.with_connection { |connection| connection.type_cast(Time.zone.at(1.5)) } }
    end
  end
end
