# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "validators" do
  include CallLanes

  let(:random) { Random.new(RSpec.configuration.seed) }
  let(:model) do
    stub_const("Gauge", Struct.new(:value) do
      include ActiveModel::Validations

      def limit = 2
    end)
  end

  def pick(*choices) = choices.sample(random:)

  def errors_of(validator, value, **)
    record = model.new(value)
    [validator.validate_each(record, :value, value, **).inspect, record.errors.details.inspect]
  end

  describe "of numbers" do
    def validator(klass = ActiveModel::Validations::NumericalityValidator, **) = klass.new(attributes: [:value], **)

    it "find Rails' errors for generated options and values" do
      limits = [0, 2, 2.5, 0.1, BigDecimal("2.5"), 10, :limit, Float::INFINITY, Rational(5, 2)]
      choices = ActiveModel::Validations::Comparability::COMPARE_CHECKS.keys.index_with(limits)
        .merge(only_integer: [true, false, :limit], only_numeric: [true, false], odd: [true, false], even: [true], in: [1..3, 2.5..])
      values = [2, 3, -1, 2**70, 2.0, 2.499, Float::NAN, BigDecimal(2), BigDecimal("2.504"), "2", "-3", "2.0", "2.5", "0.1", "02", "2.", "1e1", "0x2", " 2", "", nil]
      cases = Array.new(2000) do
        options = choices.keys.sample(random.rand(3), random:).index_with { |name| pick(*choices[name]) }
        [validator(**options), pick(*values), {precision: pick(15, 15, 2, 30), scale: pick(nil, 0, 2)}]
      end
      slow = ActiveModel::Validations::NumericalityValidator.instance_method(:is_number?)
      expect(expect_same_outcomes(cases, slow:) { |check, value, column| errors_of(check, value, **column) }).to be > 0.25
    end

    it "judge what the user gave, from a record or a plain model" do
      typed = stub_const("Meter", Class.new do
        include ActiveModel::Model

        attr_accessor :plain, :given, :given_before_type_cast
        validates :plain, :given, numericality: true
      end)
      expect(lowered(skipping: /#is_number\?/) { typed.new(plain: "1", given: 2).valid? }).to be true
      expect(kept { typed.new(plain: 1, given: 2, given_before_type_cast: "2x").tap(&:validate).errors.attribute_names }).to eq [:given]
    end

    it "call a subclass's own parser" do
      strict = Class.new(ActiveModel::Validations::NumericalityValidator) { def is_number?(*) = false }
      expect(kept { errors_of(validator(strict), 1) }).to include(/not_a_number/)
    end
  end
end
