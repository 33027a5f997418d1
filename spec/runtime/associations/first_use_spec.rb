# frozen_string_literal: true

require "support/plain_app"
require "support/databases"

RSpec.describe "Associations on a new connection" do
  # New models for each lane, so that neither finds what the other has learnt of the database.
  def define_models(config)
    stub_const("Farm", Module.new)
    base = Farm.const_set(:Record, Class.new(ActiveRecord::Base) { self.abstract_class = true })
    base.establish_connection(config)
    %i[Barn Stall Goat].each { |name| Farm.const_set(name, Class.new(base)) }
    Farm::Barn.has_many :stalls
    Farm::Barn.has_many :goats, -> { order(:id) }, through: :stalls
    Farm::Stall.belongs_to :barn
    Farm::Stall.has_one :goat
  end

  def with_farm(config)
    define_models(config)
    Farm::Record.with_connection do |connection|
      {barns: "size", stalls: "barn_id", goats: "stall_id"}.each do |table, column|
        connection.execute("DROP TABLE IF EXISTS #{table}")
        connection.execute("CREATE TABLE #{table} (id integer primary key, #{column} integer)")
        connection.execute("INSERT INTO #{table} VALUES (1, 1), (2, 1)")
      end
    end
    yield
  ensure
    Farm::Record.remove_connection
  end

  def queries_and_result(config, &)
    queries = []
    record = ->(event) { queries << [event.payload[:sql], event.payload[:binds].map { |bind| bind.try(:value_for_database) || bind }] }
    [queries, with_farm(config) { ActiveSupport::Notifications.subscribed(record, "sql.active_record", &) }]
  end

  Databases::NAMES.each do |name|
    it "asks #{name} what Rails asks, schema and settings included, in Rails' order" do
      config = Databases.config(name) || skip("#{name} is not installed")
      walk = lambda do
        barn = Farm::Stall.find(2).barn
        [barn.stalls.map(&:id).sort, barn.goats.ids, Farm::Stall.find(2).goat, Farm::Barn.preload(:goats).find(1).stalls.size]
      end

      stock = Roundhouse.stock { queries_and_result(config, &walk) }
      expect(Roundhouse::Runtime::Associations::Scopes).to receive(:build).at_least(4).times.and_call_original
      expect(queries_and_result(config, &walk)).to eq(stock)
      expect(stock.last).to eq([[1, 2], [1, 2], nil, 2])
    end
  end
end
