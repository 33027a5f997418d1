# frozen_string_literal: true

require_relative "text_lanes"

RSpec.describe "number helpers" do
  include TextLanes

  let(:converter) { /NumberConverter#execute/ }
  let(:helper) { ActiveSupport::NumberHelper }

  before { use_backend(de: {number: {format: {delimiter: ".", separator: ","}, currency: {format: {unit: "€", format: "%n %u"}}}}) }

  it "formats in a view" do
    source = %(<%= number_to_currency(-1234.565) %> <%= number_with_delimiter(-1234567) %> <%= number_with_precision(2.5, precision: 0) %> <%= number_to_percentage(7) %>)
    expect(scene(source)).to match_stock.with_body("-$1,234.57 -1,234,567 3 7.000%").skipping(converter)
  end

  it "escapes a view's options, and trusts the result" do
    expect(scene(%(<%= number_to_currency(1000, unit: "<", delimiter: "&") %><%= number_to_currency(1, unit: "<b>".html_safe) %>)))
      .to match_stock.with_body("&lt;1&amp;000.00<b>1.00").skipping(converter)
  end

  it "leaves text that is no number unsafe" do
    expect(scene(%(<%= number_to_currency("<x>") %>))).to match_stock.with_body("$&lt;x&gt;").on_stock_rails
  end

  it "ignores the default of a hash of options" do
    expect(kept { helper.number_to_currency(-1, Hash.new(:de)) }).to eq("-$1.00")
    expect(kept { helper.number_to_currency(-1, Hash.new { :de }) }).to eq("-$1.00")
  end

  it "takes a locale's format, and sees it change" do
    expect(lowered(skipping: converter) { helper.number_to_currency(BigDecimal("-1234.5"), locale: :de) }).to eq("-1.234,50 €")
    I18n.backend.store_translations(:de, number: {currency: {format: {negative_format: "(%n)"}}})
    expect(helper.number_to_currency(-1, locale: :de)).to eq("(1,00)")
  end

  it "keeps the stray delimiter that some releases put after a minus sign" do
    expect(lowered(skipping: converter) { helper.number_to_delimited(-123456) }).to match(/\A-,?123,456\z/)
  end

  it "drops the sign of what rounds to zero" do
    expect(lowered(skipping: converter) { [helper.number_to_currency(-0.004), helper.number_to_rounded(-0.0004)] }).to eq(%w[$0.00 0.000])
  end

  it "rounds a float as it is written, in the given mode" do
    expect(lowered(skipping: converter) { [helper.number_to_rounded(1.0005), helper.number_to_rounded(1.9999, round_mode: :floor)] }).to eq(%w[1.001 1.999])
  end

  describe "with random numbers, formats and options" do
    let(:random) { Random.new(8) }
    let(:usual) do
      {
        precision: [0, 1, 2, 5], delimiter: [",", "", " ", "0", "\\0", "&".html_safe], separator: [".", "", "·"], unit: ["€", "", "%n", "\\0"],
        format: ["%n %u", "%u%n%n", "<%n>".html_safe], negative_format: ["(%n)", nil], round_mode: [:up, "default", :half_even]
      }
    end
    let(:odd) do
      {
        :precision => [nil, -1, "2"], :delimiter => [nil, 1, "\xff"], :separator => [nil], :unit => [nil, :x], :format => [nil], :round_mode => [:nope, nil],
        :significant => [true, false], :strip_insignificant_zeros => [true, false], :delimiter_pattern => [/(\d)(?=\d\d\z)/], :locale => [:de, nil], "unit" => ["s"]
      }
    end

    def options = [[usual, 0.3], [odd, 0.015]].map { |all, chance| all.select { random.rand < chance }.transform_values { |values| values.sample(random:) } }.reduce(:merge)

    def number
      digits = random.rand(10**random.rand(1..12)) * [1, -1].sample(random:)
      scale = 10**random.rand(7)
      return [digits, digits.fdiv(scale), BigDecimal(digits) / scale].sample(random:) if random.rand < 0.85

      [nil, "12.5", "x", 1r / 3, Float::NAN, -Float::INFINITY, BigDecimal("NaN"), -0.0, BigDecimal("-0"), 1e22, -1.5e-7, 10**30, 0.1 + 0.2, -0.005].sample(random:)
    end

    it "agrees with Rails" do
      names = %i[number_to_currency number_to_percentage number_to_rounded number_to_delimited]
      shares = Array.new(10) do
        use_backend(%i[plain fallbacks].sample(random:), de: {number: {format: options, **%i[currency percentage precision].sample(2, random:).index_with { {format: options} }}})
        cases = Array.new(400) { [names.sample(random:), number, options.merge([{}, {locale: :de}].sample(random:)).freeze] }
        expect_same_outcomes(cases, slow: helper::NumberConverter.instance_method(:execute)) { |name, number, given| helper.public_send(name, number, given) }
      end
      expect(shares.sum / shares.size).to be > 0.6
    end
  end
end
