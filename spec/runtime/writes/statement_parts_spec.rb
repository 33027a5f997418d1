# frozen_string_literal: true

require "support/call_lanes"
require "support/databases"
require_relative "ledger"

RSpec.describe "the parts of a write" do
  include CallLanes

  before { Ledger.connect(Databases.config(:sqlite)) }

  let(:connection) { Ledger::Record.lease_connection }

  it "lists the changed attributes, forced ones included, and leaves the record as Rails does" do
    id = Ledger::Account.create!(name: "a", code: "c").id
    [-> { Ledger::Account.new(name: "a") }, -> { Ledger::Account.find(id) }, -> { Ledger::Account.select(:id, :name).find(id).tap(&:changes_applied) }].each do |make|
      listed = ->(record) { (record.name << "b") && [record.changed?, record.changed, record.attribute_names, record.accessed_fields] }
      expect(lowered(skipping: /MutationTracker#attr_names/) { listed.call(make.call) }.second).to eq %w[name]
      expect(kept { listed.call(make.call.tap(&:id_will_change!)) }.second).to eq %w[id name]
    end
  end

  it "writes only columns, each once, in the order given" do
    record = Ledger::Account.new
    expect(lowered(skipping: /#index_with/) { record.send(:attributes_with_values, %w[name]).keys }).to eq %w[name]
    lists = [%w[id name code], [], %w[code name], %w[name name], %w[name absent]].each(&:freeze)
    %i[attributes_for_create attributes_for_update].each do |verb|
      expect(expect_same_outcomes(lists, slow: record.method(:"_roundhouse_stock_#{verb}").unbind) { |names| record.send(verb, names) }).to eq 0.4
    end
  end

  it "quotes generated times as Rails does" do
    random = Random.new(RSpec.configuration.seed)
    times = Array.new(300) do
      time = Time.utc([2026, 2026, 1969, 1, 0, 9999, -1, 10_000].sample(random:)) + random.rand(10**7) + [0, 0.5, Rational(1, 10**7), Rational(random.rand(10**9), 10**9)].sample(random:)
      [time, time.in_time_zone("UTC"), time.in_time_zone("Asia/Kolkata"), time.in_time_zone("America/New_York"), time.getlocal("+01:00"), time.to_date].sample(random:)
    end
    expect(expect_same_outcomes(times, slow: Time.instance_method(:to_fs)) { |time| connection.quoted_date(time) }).to be > 0.5
  end

  it "quotes a time in the app's own format and zone" do
    time = Time.utc(2026, 1, 2, 3, 4, 5)
    ActiveRecord.with(default_timezone: :local) { expect(calls_in { connection.quoted_date(time) }).to include("Time#to_fs") }
    usual, Time::DATE_FORMATS[:db] = Time::DATE_FORMATS[:db], "%Y"
    expect(kept { connection.quoted_date(time) }).to eq "2026"
  ensure
    Time::DATE_FORMATS[:db] = usual if usual
  end

  it "compares the database's version without splitting a string again" do
    version = ActiveRecord::ConnectionAdapters::AbstractAdapter::Version.new("3.35.1")
    kept { ["3.35.0", "3.35.1", "3.35.1.0", "3.35", "3.100", "4", "", nil, 3].map { |other| outcome { version <=> other } } }
    called = []
    TracePoint.new(:c_call) { |point| called << point.method_id }.enable(target_thread: Thread.current) { version <=> "3.35.0" }
    expect(called).not_to include(:split)
  end
end
