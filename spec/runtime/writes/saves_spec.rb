# frozen_string_literal: true

require "support/call_lanes"
require "support/databases"
require_relative "ledger"

RSpec.describe "saving a record" do
  include CallLanes

  before do
    Ledger.connect(Databases.config(:sqlite))
    allow(Time).to receive(:now) { Time.utc(2026, 1, 2, 3, 4, 5, 678_901) }
  end

  def memo_class(&) = stub_const("OwnMemo", Class.new(Ledger::Memo, &))

  def create_and_update(model = Ledger::Memo)
    model.delete_all
    model.create!(id: 1, title: "a", updated_at: Time.utc(2025))
    model.find(1).tap { |memo| memo.update(title: "b") }
  end

  it "leaves the bytes that Rails does, without its towers" do
    model = stub_const("PlainMemo", Class.new(Ledger::Record) { self.table_name = "ledger_memos" })
    write = lambda do
      model.with_connection { |connection| connection.delete("DELETE FROM ledger_memos") }
      created = model.create!(id: 1, title: "a", updated_at: Time.utc(2025))
      updated = model.instantiate(model.with_connection { |connection| connection.select_one("SELECT * FROM ledger_memos") }).tap { |memo| memo.update(title: "b") }
      [created, updated].map { |memo| [Marshal.dump(memo), memo.to_yaml, Marshal.dump(memo.instance_variable_get(:@mutations_before_last_save))] }
    end
    skipped = [
      /Transactions#save/, /Callbacks#create_or_update/, /Transactions#add_to_transaction/, /Persistence#_create_record/, /Persistence#_update_row/,
      /MutationTracker#attr_names/, /AttributeSet#map/, /Attribute#changed_from_assignment/, /Attribute#with_value_from_database/,
      /Dirty#will_save_change_to_attribute/, /#readonly_attribute\?/, /BasicObjectHandler#call/
    ]
    expect(Roundhouse.stock { calls_in(&write) }).to include(*skipped)
    lowered(skipping: Regexp.union(skipped), &write)
  end

  it "reads the clock as often as Rails does" do
    readings = 0
    allow(Time).to receive(:now) { Time.utc(2026) + (readings += 1) }
    expect(kept { (readings = 0) && [create_and_update.updated_at.sec, readings] }.last).to be >= 3
  end

  it "calls a model's own method for any step as often as Rails does" do
    steps = %i[
      save save! create_or_update _create_record _update_record _update_row _query_constraints_hash with_transaction_returning_status add_to_transaction
      has_transactional_callbacks? perform_validations record_update_timestamps current_time_from_proper_timezone will_save_change_to_attribute?
      attributes_for_update column_for_attribute changes_applied forget_attribute_assignments _write_attribute
    ].product([:itself]) + %i[with_connection current_time_from_proper_timezone readonly_attribute? prefetch_primary_key? _update_record].product([:singleton_class])
    asked = []
    models = steps.each_with_index.map do |(name, side), index|
      model = stub_const("OwnMemo#{index}", Class.new(Ledger::Memo))
      model.public_send(side).define_method(name) { |*arguments, **options, &block| asked.push(name) && super(*arguments, **options, &block) }
      model.tap(&:create!)
    end
    calls = -> { models.map { |model| asked.clear && model.create!(title: "a").update(title: "b") && asked.dup } }
    expect(kept(&calls).map(&:first)).to eq steps.map(&:first)
  end

  it "keeps the rest of the way straight behind a model's own save" do
    model = memo_class { def save(**) = super }
    lowered(skipping: /Transactions#save/) { create_and_update(model).title }
  end

  it "calls a gem's methods that stand between Rails' modules" do
    create_and_update
    asked = []
    patches = {Validations: :save, Callbacks: :create_or_update, Persistence: :_update_record, CounterCache: :_create_record}.to_h do |owner, name|
      ActiveRecord.const_get(owner).prepend(patch = Module.new)
      patch.define_method(name) { |*arguments, **options, &block| asked.push(name) && super(*arguments, **options, &block) }
      [name, patch]
    end
    expect(kept { asked.clear && create_and_update && asked.dup }).to eq %i[create_or_update _create_record save create_or_update _update_record]
  ensure
    patches&.each { |name, patch| patch.remove_method(name) }
  end

  it "refuses and fails as Rails does" do
    model = memo_class { before_save { raise ActiveRecord::RecordInvalid if rank == 1 } }
    records = [-> { model.new(rank: 1) }, -> { model.new(rank: 5) }, -> { model.new.tap(&:readonly!) }, -> { model.create!.destroy }]
    kept { records.product(%i[save save!]).map { |record, verb| outcome { record.call.public_send(verb) } } }
  end

  it "applies a default isolation level as Rails does", if: ActiveRecord.respond_to?(:with_transaction_isolation_level) do
    expect_same_outcome { ActiveRecord.with_transaction_isolation_level(:serializable) { Ledger::Memo.new.save } }
  end

  it "asks a custom type what Rails asks it" do
    asked = []
    type = Class.new(ActiveModel::Type::String) do
      %i[cast deserialize serialize changed? changed_in_place?].each { |name| define_method(name) { |*values| asked.push([name, *values]) && super(*values) } }
    end
    model = memo_class { attribute :title, type.new }
    create_and_update(model)
    expect(kept { asked.clear && create_and_update(model) && asked.dup }).not_to be_empty
  end

  it "tells a changed time from an equal one, however it is stored" do
    type = Ledger::Memo.type_for_attribute(:due_at)
    moment = Time.utc(2026, 1, 2, 3, 4, 5)
    stored = [nil, "", "2026-01-02 03:04:05", "2026-01-02 03:04:05.000000", "2026-01-02 03:04:05.5", "2026-01-02 03:04:05.500000", "2026-13-02 03:04:05.500000",
      "2026-01-02 04:04:05.500000+01:00", moment, moment + 0.5, moment + Rational(1, 10**8)]
    cases = stored.product([nil, moment, moment + 0.5, moment + 1, moment + Rational(1, 10**8), "2026-01-02 03:04:05.5 UTC"], %w[UTC Asia/Kolkata])
    share = expect_same_outcomes(cases, slow: ActiveModel::Type::Value.instance_method(:changed?)) do |old, new, zone|
      Time.use_zone(zone) { ActiveModel::Attribute.from_database("due_at", old, type).with_value_from_user(new).changed? }
    end
    expect(share).to be > 0.2
  end

  it "compares a time with what a type's own parsing or rounding makes of the stored one" do
    moment = Time.utc(2026, 1, 2, 3, 4, 5)
    cases = {fast_string_to_time: "2026-01-02 03:04:05.500000", fallback_string_to_time: "2026-13-02 03:04:05.500000", apply_seconds_precision: moment - 0.25}
    cases.each do |step, stored|
      subtype = Class.new(ActiveRecord::Type::DateTime) { define_method(step) { |_| moment } }.new
      type = ActiveRecord::AttributeMethods::TimeZoneConversion::TimeZoneConverter.new(subtype)
      expect(kept { ActiveModel::Attribute.from_database("due_at", stored, type).with_value_from_user(moment.in_time_zone).changed? }).to be false
    end
  end

  it "binds a key through a handler that the model has registered" do
    model = memo_class { predicate_builder.register_handler(Integer, ->(column, value) { column.eq(value + 1) }) }
    expect(kept { model.delete_all && model.create!(id: 1, title: "a").update!(title: "b") && model.pick(:title) }).to eq "a"
  end
end
