# frozen_string_literal: true

require_relative "generated_data"
require_relative "json_lanes"

RSpec.describe "the JSON encoder, on generated data" do
  include JsonLanes

  around { |example| quietly(&example) }

  def each_encoder
    encoders.each { |encoder| with_setting(JsonLanes::SETTINGS, :json_encoder, encoder) { yield json_gem(encoder) } }
  end

  def each_escape_setting(&)
    separators = JsonLanes::SETTINGS.respond_to?(:escape_js_separators_in_json)
    [true, false].product(separators ? [true, false] : [nil]) do |html, wanted|
      with_setting(JsonLanes::SETTINGS, :escape_html_entities_in_json, html) do
        separators ? with_setting(JsonLanes::SETTINGS, :escape_js_separators_in_json, wanted, &) : yield
      end
    end
  end

  it "writes or rejects any bytes, in any encoding, as a value, as a key and beside an object" do
    data = GeneratedData.new(1)
    cases = Array.new(700) { data.any_string }.flat_map { |text| [text, {text => [text]}, [text, 1..2]] }
    each_encoder { |slow| each_escape_setting { expect(expect_same_outcomes(cases, slow:, &:to_json)).to be > 0.25 } }
  end

  it "writes nested data under any options" do
    data = GeneratedData.new(2)
    cases = Array.new(2500) { [data.value, data.options] }
    each_encoder { |slow| expect(expect_same_outcomes(cases, slow:) { |value, options| value.to_json(options) }).to be > 0.6 }
  end

  it "escapes a character wherever it falls in a chunk" do
    cases = ["<", "\"", "\n", "\u2028", "\u2029", "€"].product((0..34).to_a, [0, 1, 20]).map { |mark, before, after| "#{"a" * before}#{mark}#{"b" * after}" }
    each_encoder do |slow|
      expect(expect_same_outcomes(cases, slow:, &:to_json)).to eq 1
      expect(expect_same_outcomes(cases, slow:) { |text| [text, 1..2].to_json }).to eq 0
    end
  end

  it "writes times of any year, zone and precision" do
    data = GeneratedData.new(3)
    slow = ActiveSupport::TimeWithZone.instance_method(:xmlschema)
    [0, 1, 3, 6, 9].each do |precision|
      times = Array.new(500) { data.time }
      with_setting(JsonLanes::SETTINGS, :time_precision, precision) do
        expect(expect_same_outcomes(times, slow:, &:to_json)).to be > 0.6
        expect(expect_same_outcomes(times, slow:, &:as_json)).to be > 0.5
      end
    end
  end
end
