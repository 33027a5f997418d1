# frozen_string_literal: true

require "support/plain_app"

RSpec.describe "the query cache" do
  # Whether each query that the block makes was a hit.
  def hits(&)
    hits = []
    ActiveSupport::Notifications.subscribed(->(event) { hits << !!event.payload[:cached] }, "sql.active_record") { Article.cache(&) }
    hits
  end

  def load_by(id) = Article.where(id:).to_a

  before { load_by(1) }

  it "hits and misses as on stock Rails, past its size too" do
    queries = -> { hits { [1, 2, 1, "1", *3..110, 110, 2].each { |id| load_by(id) } } }
    expect(queries.call).to eq(Roundhouse.stock(&queries)).and start_with(false, false, true).and end_with(true, false)
  end

  it "drops what either lane has cached at the next write" do
    write = -> { Article.where(id: 0).delete_all }
    expect(hits { [load_by(1), Roundhouse.stock(&write), load_by(1)] }.last).to be false
    expect(hits { [Roundhouse.stock { load_by(1) }, write.call, Roundhouse.stock { load_by(1) }] }.last).to be false
  end

  it "hashes only a bind's value" do
    hashings = lambda do
      count = 0
      Article.cache do
        load_by(1)
        TracePoint.new(:call) { count += 1 }.enable(target: ActiveRecord::Relation::QueryAttribute.instance_method(:hash)) { load_by(2) }
      end
      count
    end
    expect([Roundhouse.stock(&hashings), hashings.call]).to eq [3, 0]
  end
end
