# frozen_string_literal: true

require "support/call_lanes"
require "support/databases"
require_relative "ledger"

RSpec.describe "committing records" do
  include CallLanes

  before { Ledger.connect(Databases.config(:sqlite)) }

  def ending(model = Ledger::Cell)
    model.delete_all
    Ledger.trail = []
    record = model.new(x: 1, y: 1)
    model.transaction do |transaction|
      transaction.after_commit { Ledger.trail << :block }
      yield record
    end
    [Ledger.trail.grep(Array).map(&:last).grep(/commit|rollback/), Ledger.trail.last, record.accessed_fields]
  end

  [true, false].each do |all_records|
    it "tells one record without choosing among copies, with before_committed_on_all_records: #{all_records}" do
      ActiveRecord.with(before_committed_on_all_records: all_records) do
        skipping = /Transaction#unique_records/
        expect(lowered(skipping:) { ending(&:save!) }.first(2)).to eq [["after_commit"], :block]
        lowered(skipping:) { ending { |record| record.save! && record.update!(value: 2) } }
        lowered(skipping:) { ending { |record| record.send(:add_to_transaction) } }
      end
    end
  end

  it "chooses among copies of a row as Rails does" do
    expect(kept { ending { |record| record.save! && Ledger::Cell.first.update!(value: 2) } }.first).to eq ["after_commit"]
  end

  it "asks a model's own hash as often as Rails does" do
    asked = 0
    model = stub_const("HashedCell", Class.new(Ledger::Cell) { define_method(:hash) { (asked += 1) && super() } }) # standard:disable Security/CompoundHash
    kept { (asked = 0) && ending(model, &:save!) && asked }
  end

  it "finishes with a record that fails to say whether its callbacks are due" do
    told = []
    model = stub_const("FailingCell", Class.new(Ledger::Cell) { def trigger_transactional_callbacks? = raise(Ledger::Failure) })
    model.define_method(:committed!) { |**options| told.push(options[:should_run_callbacks]) && super(**options) }
    expect(kept { [told.clear && outcome { ending(model, &:save!) }.first, told.dup] }).to eq [Ledger::Failure, [false]]
  end
end
