# frozen_string_literal: true

require "support/call_lanes"
require "support/databases"
require_relative "random_writes"

RSpec.describe "writing records" do
  include CallLanes

  def statements(&)
    seen = []
    record = lambda do |event|
      name, sql, binds = event.payload.values_at(:name, :sql, :type_casted_binds)
      seen << [name, sql, sql.encoding, binds.respond_to?(:call) ? binds.call : binds] unless name == "SCHEMA"
    end
    [ActiveSupport::Notifications.subscribed(record, "sql.active_record", &), seen]
  end

  # Only those that were filled, since MySQL is slow to truncate.
  def empty_tables(seen)
    Ledger::Record.with_connection do |connection|
      Ledger::MODELS.each do |model|
        next if seen.none? { |_, sql| sql.match?(/\AINSERT INTO .#{model.table_name}/) }
        next connection.execute("TRUNCATE #{model.table_name} #{"RESTART IDENTITY" if connection.adapter_name == "PostgreSQL"}") unless connection.adapter_name == "SQLite"

        ["DELETE FROM #{model.table_name}", "DELETE FROM sqlite_sequence"].each { |sql| connection.execute(sql) }
      end
    end
  end

  def run_sequences(seeds)
    now = nil
    allow(Time).to receive(:now) { now.dup }
    seeds.map do |seed|
      now = Time.utc(2026)
      result, seen = Time.use_zone(seed.even? ? "UTC" : "America/New_York") { statements { Ledger::Record.cache { RandomWrites.new(seed).run(->(time) { now = time }) } } }
      empty_tables(seen)
      [result, seen]
    end
  end

  {sqlite: [true, false], postgresql: [true, false], mysql: [false]}.each do |database, modes|
    modes.each do |prepared_statements|
      it "gives Rails' SQL, callbacks, errors, records and rows for random sequences on #{database} with prepared_statements: #{prepared_statements}" do
        Ledger.connect({**(Databases.config(database) || skip("#{database} is not installed")), prepared_statements:})
        seeds = Array.new(Integer(ENV.fetch("WRITE_SEQUENCES", 25))) { |index| (RSpec.configuration.seed * 1000) + index }
        # Once before, since a first look at the schema begins a transaction that would otherwise stay unsent.
        expected = Roundhouse.stock { Array.new(2) { run_sequences(seeds) }.last }
        run_sequences(seeds).zip(expected, seeds) { |actual, stock, seed| expect([seed, *actual]).to eq([seed, *stock]) }
        expect(expected.flat_map(&:last).map { |_, sql| sql[/\w+/].upcase }).to include("INSERT", "UPDATE", "DELETE", "ROLLBACK")

        Ledger.fuse = -1
        lowered(skipping: /Manager#(insert|set)|visit_Arel_Nodes_DeleteStatement|Time#to_fs|Enumerable#index_with|#resolve_value/) do
          Ledger::Savings.create!(name: "a").tap { |account| account.update!(limit: 1) }.destroy.destroyed?
        end
      end
    end
  end

  context "on SQLite" do
    before { Ledger.connect(Databases.config(:sqlite)) }

    it "keeps the conditions of a scope for all queries" do
      secret = Ledger::Secret.create!(value: 1)
      entry = Ledger::Entry.create!(amount: 1)
      _, seen = statements { [secret.update!(value: 2), Ledger::Entry.where(amount: 5).scoping(all_queries: true) { entry.delete }] }
      expect(seen.map(&:second)).to include(/\AUPDATE .* AND "ledger_secrets"."tenant" = /, /\ADELETE .* AND "ledger_entries"."amount" = /)
    end

    it "gives the tree to an adapter that overrides a verb" do
      given = []
      Ledger::Record.lease_connection.define_singleton_method(:update) { |arel, *rest| (given << arel.class) && super(arel, *rest) }
      2.times { |amount| Ledger::Entry.create!.update!(amount:) }
      expect(given).to eq [Arel::UpdateManager] * 2
    end

    it "lets a timeout out of a type that is slow to serialize, and clears the query cache first" do
      Ledger.connect({**Databases.config(:sqlite), prepared_statements: false})
      stub_const("TooSlow", Class.new(StandardError))
      slow = Class.new(ActiveModel::Type::Integer) { def serialize(value) = (value == 7) ? sleep(1) : super }.new
      model = stub_const("SlowCell", Class.new(Ledger::Cell) { attribute :value, slow })
      model.create!(x: 1, y: 1, value: 1)
      attempt = lambda do
        model.cache do
          model.count
          [outcome { Timeout.timeout(0.1, TooSlow) { model.create!(x: 2, y: 1, value: 7) } }, model.lease_connection.query_cache.size, model.count]
        end
      end
      expect(calls_in { expect(attempt.call).to eq(Roundhouse.stock(&attempt)).and eq([[TooSlow, "execution expired"], 0, 1]) }).to include(/Writes::Row#shape/)
    end

    it "serializes a time as Rails does, in any zone and for either default" do
      cases = %i[utc local].product(%w[UTC Asia/Kolkata], %i[opened_at created_at], [0, 123_000_000, 123_456_000, 123_456_789])
      share = expect_same_outcomes(cases, slow: ActiveModel::Type::Helpers::TimeValue.instance_method(:apply_seconds_precision)) do |default, zone, column, nsec|
        time = Time.at(1_800_000_000, nsec, :nsec).in_time_zone(zone)
        stored = ActiveRecord.with(default_timezone: default) { Ledger::Account.type_for_attribute(column).serialize(time) }
        [stored.equal?(time), Marshal.dump(stored), Marshal.dump(time)]
      end
      expect(share).to be > 0.25
    end

    {serialize: Time.utc(2026).in_time_zone("Asia/Kolkata"), cast: Time.at(1_800_000_000, 1, :nsec).utc}.each do |name, time|
      it "calls the #{name} of a module that is included in the time zone converter" do
        ActiveRecord::AttributeMethods::TimeZoneConversion::TimeZoneConverter.include(patch = Module.new)
        patch.define_method(name) { |value| super(value).change(year: 1999) }
        expect(kept { Ledger::Account.type_for_attribute(:created_at).public_send(name, time).year }).to eq 1999
      ensure
        patch.remove_method(name)
      end
    end

    it "cuts a time to the column's digits as Rails does, down to its Marshal bytes" do
      random = Random.new(RSpec.configuration.seed)
      moments = [Time.utc(2026, 3, 8, 7), Time.utc(2026, 11, 1, 6), Time.utc(1883, 11, 18, 17), Time.utc(1969, 12, 31, 23, 59, 59), Time.utc(2500)]
      cases = Array.new(300) do
        time = moments.sample(random:) + random.rand(-1..1) + Rational(random.rand(10**9), 10**9)
        [%w[UTC America/New_York Asia/Kolkata].sample(random:), [[Ledger::Account, :opened_at], [Ledger::Account, :created_at], [Ledger::Entry, :created_at]].sample(random:), time]
      end
      share = expect_same_outcomes(cases, slow: ActiveSupport::TimeWithZone.instance_method(:change)) do |zone, (model, column), time|
        Time.use_zone(zone) { model.type_for_attribute(column).cast(time.dup).then { |cast| [cast.inspect, cast.to_r, Marshal.dump(cast)] } }
      end
      expect(share).to be > 0.9
    end
  end
end
