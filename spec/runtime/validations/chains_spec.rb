# frozen_string_literal: true

require "support/call_lanes"
require "support/databases"
require_relative "../writes/ledger"

RSpec.describe "a model's validations" do
  include CallLanes

  let(:random) { Random.new(RSpec.configuration.seed) }
  let(:looping) { /EachValidator#validate\z/ }

  def pick(*choices) = choices.sample(random:)

  def model(&)
    Class.new do
      include ActiveModel::Model

      attr_writer :value, :other

      def self.name = "Gauge"

      def trail = @trail ||= []

      %i[value other].each { |name| define_method(name) { trail.push(name) && instance_variable_get(:"@#{name}") } }
      {limit: 2, list: [2, "a"], wanted?: true, unwanted?: false}.each { |name, answer| define_method(name) { trail.push(name) && answer } }
      class_eval(&)
    end
  end

  def verdict(klass, context = nil, **values)
    record = klass.new(**values)
    [outcome { record.valid?(context) }, record.errors.map { |error| [error.class, error.attribute, error.type, error.options].inspect }, record.trail]
  end

  def some(choices) = choices.keys.sample(random.rand(1..2), random:).index_with { |name| pick(*choices[name]) }

  def random_validator
    limits = [0, 2, 2, 3, 2.5, :limit, -> { 2 }]
    comparisons = ActiveModel::Validations::Comparability::COMPARE_CHECKS.keys.index_with(limits)
    members = [[2, "a", :a, nil, true], 1..2, 2.., 1.5..2, "a".."c", Set[2], :list, "abc"]
    pick(
      [:presence, {}], [:absence, {}], [:confirmation, pick({}, {case_sensitive: false})],
      [:length, some(%i[is minimum maximum].index_with(limits - [2.5] + [Float::INFINITY]))], [:length, {in: 1..2}],
      [:numericality, some({**comparisons, only_integer: [true, false, :limit], only_numeric: [true], odd: [true, false], even: [true], in: [1..2, 2.5..]})],
      [:comparison, some(comparisons)], [:format, {pick(:with, :without) => pick(/\Aa/, /é/, -> { /b/ })}],
      [:inclusion, {pick(:in, :within) => pick(*members)}], [:exclusion, {in: pick(*members)}],
      [:acceptance, pick({}, {accept: "a"}, {accept: [2, :a]}, {accept: 1..2})]
    )
  end

  it "find Rails' errors, and ask the record what Rails asks, for generated validators and values" do
    shared = {allow_nil: [true, false], allow_blank: [true, false], on: [:create, %i[create import]], if: [:wanted?, :unwanted?], unless: [:unwanted?],
              strict: [true], message: ["is off", :invalid]}
    values = [nil, "", " ", "a", "A", "ab", "éé", "abc", "1", "2", "\xFF", "a".html_safe, :a, 1, 2, 2, 3, 2**70, 2.0, Float::NAN, true, false, [], [2]]
    cases = Array.new(150) do
      validators = Array.new(random.rand(1..2)) { random_validator.then { |kind, options| [pick([:value], %i[value other]), {kind => {**options, **pick({}, some(shared))}}] } }
      klass = model { validators.each { |names, options| validates(*names, options) } }
      klass.attr_accessor :value_confirmation unless klass.method_defined?(:value_confirmation)
      Array.new(8) { [klass, pick(nil, :create, :import, %i[import]), {value: pick(*values), other: pick(*values), value_confirmation: pick(nil, "a", 2)}] }
    end.flatten(1)
    share = expect_same_outcomes(cases, slow: ActiveModel::EachValidator.instance_method(:validate)) { |klass, context, given| verdict(klass, context, **given) }
    expect(share).to eq 1
  end

  it "pass a value without calling any kind of validator" do
    records = {
      presence: [true, "a"], absence: [true, ""], length: [{in: 1..3}, "ab"], numericality: [{greater_than: 1, even: true}, 2], comparison: [{less_than: 2}, 1.5],
      format: [/a/, "a"], inclusion: [%w[a], "a"], exclusion: [1..2, 3], acceptance: [true, "1"], confirmation: [true, "a"]
    }.map { |kind, (options, value)| model { validates :value, kind => options }.new(value:) }
    expect(lowered(skipping: /#validate_each/) { records.all?(&:valid?) }).to be true
  end

  it "pass a record's columns, an absent association and an unchanged unique value in the same way" do
    Ledger.connect(Databases.config(:sqlite))
    memo = Ledger::Memo.create!(title: "a", slug: "a", rank: 2)
    expect(lowered(skipping: /#validate_each/) { memo.valid? }).to be true
    other = Ledger::Memo.create!(title: "b", slug: "b")
    expect(kept { other.update(slug: "a") || other.errors.attribute_names }).to eq [:slug]
  end

  it "leave an association's presence to Rails" do
    Ledger.connect(Databases.config(:sqlite))
    klass = stub_const("OwnedMemo", Class.new(Ledger::Memo) { validates :account, presence: true })
    expect(kept { klass.new(account: Ledger::Account.new.tap(&:mark_for_destruction)).valid? }).to be false
  end

  it "ask a collection whether it is blank as often as Rails does, since each time is a query" do
    klass = model { validates :value, presence: true }
    counts = lowered(skipping: looping) do
      [true, false].map do |empty|
        asked = 0
        klass.new(value: Class.new { define_method(:empty?) { (asked += 1) && empty } }.new).valid?
        asked
      end
    end
    expect(counts).to eq [2, 2]
  end

  it "call a custom validator, and one that overrides a step, in their places" do
    noting = Class.new(ActiveModel::EachValidator) { def validate_each(record, *) = record.trail << :custom }
    doubling = Class.new(ActiveModel::Validations::LengthValidator) { def resolve_value(*) = super * 2 }
    klass = model do
      validates :other, absence: true
      validates_with noting, doubling, attributes: [:value], minimum: 2
    end
    expect(kept { verdict(klass, value: "ab") }).to match [anything, [/too_short/], %i[other value custom value]]
  end

  it "follow a validator that is changed after it has run" do
    klass = model { validates :value, :other, inclusion: {in: [1]} }
    validator = klass.validators.first
    expect(lowered(skipping: looping) { klass.new(value: 1, other: 1).valid? }).to be true
    validator.options[:in].replace([2])
    expect(lowered(skipping: looping) { klass.new(value: 1, other: 2).valid? }).to be false
    validator.instance_variable_set(:@delimiter, [3])
    expect(lowered(skipping: looping) { klass.new(value: 2, other: 2).valid? }).to be false
    validator.attributes.delete(:other)
    expect(kept { klass.new(value: 3).valid? }).to be true
    validator.attributes << :other
    validator.define_singleton_method(:validate_each) { |record, *| record.errors.add(:base) }
    expect(kept { klass.new(value: 3, other: 3).valid? }).to be false
  end

  it "read through a model's own reader, and halt where a reader aborts" do
    klass = model { validates :value, :other, presence: true }
    expect(klass.new(value: 1, other: 1)).to be_valid
    klass.define_method(:read_attribute_for_validation) { |name| (name == :other) ? throw(:abort) : nil }
    klass.define_method(:halted_callback_hook) { |filter, name| trail.push(filter.class, name) }
    expect(lowered(skipping: looping) { verdict(klass, value: 1) }).to match [anything, [/blank/], [ActiveModel::Validations::PresenceValidator, :validate]]
  end
end
