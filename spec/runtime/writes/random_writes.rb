# frozen_string_literal: true

require_relative "ledger"

# One seeded sequence of writes. `run` returns all that can be seen of it, and leaves the tables empty.
class RandomWrites
  include Ledger

  TEXTS = ["a", "o'b", "é?", "$1", "", nil, "far too long", "\\"].freeze
  TIMES = [Time.utc(2026), Time.utc(2026, 1, 1, 0, 0, 1), Time.utc(2026, 1, 1, 0, 0, 0, 123_456), "2026-01-01 00:00:00.123456 UTC", "never", nil].freeze
  VALUES = {
    Account => {
      name: TEXTS, title: TEXTS, limit: [1.5, "2.345", nil], notes: [{"a" => 1}, nil], seal: ["\xFF\0".b, nil],
      opened_at: [Time.utc(2026, 3, 8, 7, 0, 0, 123_456), Time.utc(2026, 11, 1, 6, 30, 0, 999), "2026-01-02 03:04", nil],
      entries_attributes: [[{amount: 1}], [{amount: 2}, {amount: 2**70}]]
    },
    Entry => {amount: [1, "2", nil, 2**70, "3", "1.5"], state: [:open, "closed", nil], settled: [true, "0", nil], account_id: [1, 2, nil]},
    Memo => {
      title: TEXTS, title_confirmation: ["a", nil], slug: ["a", "b", "new", nil], kind: ["rich", "rich", "", "odd"], rank: [1, "7", 7, 5, 10, nil],
      scratch: ["", nil, "x"], terms: ["1", true, "0"], account_id: [1, nil], due_at: TIMES, updated_at: TIMES
    },
    Secret => {value: [1, 2], tenant: [1, 2]},
    Cell => {value: [1, 2, nil], y: [1, 2]}
  }.freeze

  def initialize(seed)
    @random = Random.new(seed)
    @records = []
  end

  def run(clock)
    Ledger.trail = []
    Array.new(12) do |step|
      clock.call(Time.utc(2026, 1, 1) + step + Rational(123_456_789, 10**9))
      Ledger.fuse = (@random.rand(4).zero? ? @random.rand(1..10) : -1)
      [attempt { act(0) }, @records.map { |record| state_of(record) }]
    end.push(Ledger.trail, MODELS.map { |model| model.unscoped.order(*model.primary_key).map(&:attributes) })
  end

  private

  def pick(*choices) = choices.sample(random: @random)

  def values_for(model) = VALUES.fetch(model.base_class).to_a.sample(@random.rand(3), random: @random).to_h { |name, values| [name, pick(*values).deep_dup] }

  def act(depth)
    record = pick(*@records) or return create
    case @random.rand(15)
    when 0, 1 then create
    when 2 then record.assign_attributes(values_for(record.class))
    when 3, 4 then record.update(values_for(record.class))
    when 5 then record.save!
    when 6 then record.destroy && true
    when 7 then record.reload && true
    when 8 then pick(-> { record.touch }, -> { record.delete && true }, -> { record.update_columns(values_for(record.class).except(:entries_attributes)) }).call
    when 9 then (@records << record.class.find(record.id)).size
    when 10 then record.save(**pick({}, {validate: false}, {touch: false}, {context: :import})) { |saved| Ledger.trail << saved.changed }
    when 11 then pick(-> { record.class.suppress { record.save } }, -> { record.update!(values_for(record.class)) }, -> { record.valid? }).call
    when 12 then change_in_place(record)
    else transact(depth)
    end
  end

  def change_in_place(record)
    name = pick(*record.attribute_names - [record.class.inheritance_column])
    value = record[name]
    (String === value) ? value << "x" : record.public_send(:"#{name}_will_change!")
    record.save
  end

  def create
    model = pick(Account, Savings, Entry, Entry, Memo, Memo, Memo, Secret, Cell)
    @records << model.new({Cell => {x: @random.rand(3), y: 1}}.fetch(model, {}).merge(values_for(model)))
    @records.last.save
  end

  def transact(depth)
    Record.transaction(requires_new: pick(true, false)) do
      results = Array.new((depth < 2) ? 2 : 0) { act(depth + 1) }
      pick(true, false) ? results : raise(ActiveRecord::Rollback)
    end
  end

  def attempt
    yield
  rescue => error
    [error.class, error.message.gsub(/0x\h+/, "0x")]
  end

  # What Marshal would write of the record's attributes, and of those from before its last save.
  def layout_of(record)
    [record, record.instance_variable_get(:@mutations_before_last_save)].map do |holder|
      set = holder.instance_variable_get(:@attributes)
      attributes = set.instance_variable_get(:@attributes).to_a.map { |name, attribute| [name, attribute.class, attribute.instance_variables] }
      [holder.instance_variables.sort, set.class, set.instance_variable_get(:@materialized), attributes]
    end
  end

  # Asking for a record's changes casts its values, so at some steps it is not asked.
  def state_of(record)
    return layout_of(record) if pick(true, false)

    attempt do
      [layout_of(record), record.accessed_fields, record.changed, record.attributes, record.changes, record.saved_changes, record.new_record?, record.destroyed?,
        record.errors.details, record.errors.full_messages].deep_dup
    end
  end
end
