# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "Active Record's executor hooks" do
  include CallLanes

  let(:handler) { ActiveRecord::ConnectionAdapters::ConnectionHandler.new }

  around do |example|
    chosen, default = ActiveRecord::Base.connection_handler, ActiveRecord::Base.default_connection_handler
    ActiveRecord::Base.connection_handler = ActiveRecord::Base.default_connection_handler = handler
    example.run
  ensure
    handler.clear_all_connections!(:all)
    ActiveRecord::Base.connection_handler, ActiveRecord::Base.default_connection_handler = chosen, default
  end

  def connect(name, shard: :default, **settings) = handler.establish_connection({adapter: "sqlite3", database: ":memory:", **settings}, owner_name: name, shard:)

  def serving(&) = Rails.application.executor.run!(reset: true).then { |state| yield.tap { state.complete! } }

  def caching(pools) = [serving { pools.map(&:query_cache_enabled) }, pools.map(&:query_cache_enabled)]

  it "switch the cache of each pool that there is at the time" do
    pools = [connect("One"), connect("Two", query_cache: false)]
    expect(expect_same_outcomes([pools], slow: pools.first.method(:enable_query_cache!)) { caching(pools) }).to eq 1
    expect(caching(pools)).to eq [[true, false], [false, false]]

    pools << connect("One", shard: :other) << connect("Three")
    expect(caching(pools).first).to eq [true, false, true, true]

    handler.remove_connection_pool("One", shard: :other)
    expect(caching(pools).first).to eq [true, false, false, true]

    handler.__send__(:connection_name_to_pool_manager).delete("Three")
    pools.first.pool_config.discard_pool!
    expect(caching([pools.last, handler.retrieve_connection_pool("One")]).first).to eq [false, true]
  end

  it "leave on a cache that was on, and empty the others" do
    pools = [connect("One").tap(&:enable_query_cache!), connect("Two")]
    sizes = kept do
      serving { pools.each { |pool| pool.query_cache.compute_if_absent(:key) { 1 } } }
      pools.map { |pool| [pool.query_cache_enabled, pool.query_cache.size] }
    end
    expect(sizes).to eq [[true, 1], [false, 0]]
  end

  it "leave a thread's own handler to Rails" do
    pools = [connect("One")]
    ActiveRecord::Base.connection_handler = other = handler.class.new
    pools << other.establish_connection({adapter: "sqlite3", database: ":memory:"}, owner_name: "Two")
    expect(kept { caching(pools) }).to eq [[false, true], [false, false]]
  end

  it "call a pool's own override" do
    pool = connect("One").tap { |made| made.define_singleton_method(:enable_query_cache!) {} }
    expect(kept { caching([pool]) }.first).to eq [false]
  end
end
