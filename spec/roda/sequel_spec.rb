# frozen_string_literal: true

require_relative "support/linked"

RSpec.describe "Sequel's fast paths" do
  include Linked

  let(:random) { Random.new(RSpec.configuration.seed) }
  let(:database) do
    Sequel.sqlite(keep_reference: false).tap do |db|
      db.run "CREATE TABLE items (id integer PRIMARY KEY, name VARCHAR(20), at timestamp, day date, sold boolean, price decimal(8, 2), data blob, loose)"
      db.run "INSERT INTO items VALUES (1, 'é''s', '2026-03-08 02:30:00.5', '2026-01-02', 1, 1.25, x'00ff', 2), (2, NULL, NULL, NULL, 0, NULL, NULL, 'x')"
    end
  end

  it "links them all" do
    expect(Linked::LINKER.unlinked).to be_empty
  end

  describe "timestamps" do
    around do |example|
      zone = ENV["TZ"]
      example.run
    ensure
      ENV["TZ"] = zone
    end

    def read(text, zone) = outcome { Sequel.convert_timestamp(text, zone).then { |time| [time.to_r, time.utc_offset, time.utc?, time.zone, Marshal.dump(time)] } }

    it "are the same in every zone, at clock changes and for days that do not exist" do
      texts = Array.new(300) do
        digits = [[2026, 1969, 1, 9999].sample(random:), *[13, 32, 25, 60, 61].map { |limit| random.rand(0..limit) }]
        format("%04d-%02d-%02d %02d:%02d:%02d", *digits) + ["", ".5", ".000001", ".123456789", ".1234567891", " +0200", "Z", "\n"].sample(random:)
      end
      texts += ["2026-03-08 02:30:00", "2026-11-01 01:30:00", "2026-10-04 02:15:00", "2026-04-05 01:45:00", "2026-02-30 00:00:00", "\xFF"]
      %w[UTC America/New_York Australia/Lord_Howe].each do |local|
        ENV["TZ"] = local
        all = -> { texts.product([nil, :utc, :local]).map { |text, zone| [text, zone, read(text, zone)] } }
        expect(all.call).to eq on_stock(&all)
      end
    end

    it "are not parsed by Time.parse" do
      expect(calls_in { read("2026-01-02 03:04:05.678901", :utc) }).not_to include(:parse)
    end
  end

  describe "rows" do
    def rows = database[:items].select_append(Sequel.lit("1 + 1"), Sequel.as(:id, :name)).then { |items| [database[:items].all, items.all, items.columns] }

    it "have the same values and columns, without working out each type again" do
      expect(Marshal.dump(rows)).to eq Marshal.dump(on_stock { rows })
      rows
      expect(calls_in { rows }).not_to include(:base_type_name)
    end

    it "follow a conversion and a column that come later" do
      rows
      database.conversion_procs["varchar"] = :upcase.to_proc
      database.add_column(:items, :extra, Integer, default: 3)
      expect(database[:items].first).to include(name: "É'S", extra: 3)
    end
  end

  describe "datasets" do
    def value = [1, -2, 10**20, "a", "it's \\ ?", "\0", nil, true, false, :name, [], [1, "b"], [nil, 2], 1..2, 1.5, Sequel.lit("1"), Sequel.blob("b")].sample(random:)

    def column = [:id, :name, Sequel[:items][:id], Sequel.qualify("items", "name")].sample(random:)

    # Each chain is a function of a dataset, and draws new values whenever it is called.
    def chain
      steps = Array.new(random.rand(1..3)) do
        name, other = column, column
        [
          -> { [:where, {name => value}] }, -> { [:exclude, {name => value, other => value}] }, -> { [:where, Sequel.expr(name) > random.rand(3)] },
          -> { [:where, Sequel.like(name, "%#{random.rand(3)}")] }, -> { [:or, {name => value}] }, -> { [:order, name, Sequel.desc(other, nulls: :last)] },
          -> { [:reverse, name] }, -> { [:limit, random.rand(1..3), random.rand(2)] }, -> { [:select, name, value] }, -> { [:distinct] }, -> { [:group, name] }
        ].sample(random:)
      end
      -> { steps.map(&:call) }
    end

    %w[sqlite postgres mysql].each do |dialect|
      it "send the same SQL for generated chains, in the dialect of #{dialect}" do
        db = Sequel.mock(host: dialect, keep_reference: false)
        runs = Array.new(150) { chain }.flat_map { |steps| Array.new(12) { [steps.call, %i[all first].sample(random:)] } }
        sent = -> { runs.map { |steps, last| [outcome { steps.inject(db[:items]) { |dataset, step| dataset.public_send(*step) }.public_send(last) }, db.sqls] } }
        expected = on_stock { Array.new(2) { sent.call }.last } # The first run asks for the server's version.
        calls = calls_in { sent.call.zip(expected) { |lowered, stock| expect(lowered).to eq stock } }
        expect(calls.count(:append_sql)).to be > runs.size / 6
      end
    end

    it "run from a plan once their shape has come twice" do
      find = ->(name) { database[:items].where(name:).reverse(:id).first }
      2.times { find.call("x") }
      expect(calls_in { expect(find.call("é's")).to include(id: 1) }).not_to include(:select_where_sql)
    end

    it "leave the SQL to an extension that writes it for each tenant, even one that comes late" do
      db = Sequel.mock(host: "postgres", keep_reference: false)
      tenant = nil
      3.times { db[:items].where(id: 1).all }
      db.dataset_class.define_method(:select_from_sql) { |sql| sql << " FROM #{tenant}.items" }
      db.sqls
      %w[a b c d].each { |name| (tenant = name) && db[:items].where(id: 1).all }
      expect(db.sqls.map { |sql| sql[/FROM (\w)/, 1] }).to eq %w[a b c d]
    end

    it "write a boolean as each database does, and as it is set now" do
      other = Sequel.sqlite(keep_reference: false, integer_booleans: false).tap { |db| db.run "CREATE TABLE items (sold boolean)" }
      sent = ->(db) { Array.new(4) { db[:items].where(sold: true).tap(&:all).sql[/= (.*)\)/, 1] }.uniq }
      expect([sent.call(database), sent.call(other)]).to eq [["1"], ["'t'"]]
      other.integer_booleans = true
      expect(sent.call(other)).to eq ["1"]
    end

    it "keep a bounded number of plans" do
      db = Sequel.mock(host: "postgres", keep_reference: false)
      5000.times { |number| db[:items].order(:"c#{number}").all }
      expect(Roundhouse::Runtime::Datasets.instance_variable_get(:@plans)[db.dataset_class].size).to eq Roundhouse::Runtime::Datasets::LIMIT
    end
  end
end
