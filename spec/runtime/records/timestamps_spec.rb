# frozen_string_literal: true

require_relative "record_lanes"

RSpec.describe "timestamps" do
  include_context "with the archive"

  let(:type) { Archive::Item.type_for_attribute(:created_at) }

  it "reads one in the default zone" do
    expect(in_both_lanes(skipping: :zones) { item.created_at }).to eq(Archive::STORED_AT).and be_a(ActiveSupport::TimeWithZone)
  end

  it "takes the zone in force at each attribute's first read" do
    zones = in_both_lanes(skipping: :zones) do
      record = item.tap(&:created_at)
      Time.use_zone("Tokyo") { [record.created_at.zone, record.updated_at.zone] }
    end
    expect(zones).to eq(%w[UTC JST])
  end

  it "changes period at the very second" do
    texts = ["2024-03-10 06:59:59.999999", "2024-03-10 07:00:00", "2024-11-03 05:59:59.999999", "2024-11-03 06:00:00", "1883-11-18 16:59:59.5", "1883-11-18 17:00:00"]
    times = in_both_lanes(skipping: :zones) { Time.use_zone("America/New_York") { texts.map { |text| type.deserialize(text) } } }
    expect(times.map(&:zone)).to eq(%w[EST EDT EDT EST LMT EST])
  end

  it "calls the `deserialize` of a module that is included in the time zone converter" do
    ActiveRecord::AttributeMethods::TimeZoneConversion::TimeZoneConverter.include(patch = Module.new)
    patch.define_method(:deserialize) { |value| super(value).change(year: 1999) }
    expect(type.deserialize("2024-03-10 06:59:59").year).to eq 1999
  ensure
    patch.remove_method(:deserialize)
  end

  it "leaves a time of day to Rails" do
    expect(in_both_lanes(keeping: :zones) { Time.use_zone("Tokyo") { item.opens_at } }.hour).to eq(18)
  end

  it "leaves a time to Rails when there is no zone" do
    allow(Time).to receive(:zone_default).and_return(nil)
    expect(in_both_lanes(keeping: :zones) { Time.use_zone(nil) { item.created_at } }).to be_instance_of(Time)
  end

  it "leaves local times to Rails" do
    local = type.class.new(ActiveRecord::Type::DateTime.new(timezone: :local))
    expect(in_both_lanes(keeping: :zones) { local.deserialize("2024-05-06 07:08:09") }).to eq(Time.local(2024, 5, 6, 7, 8, 9))
  end

  it "calls a zone's own period_for_utc" do
    zone = Class.new(ActiveSupport::TimeZone) { def period_for_utc(time) = Time.find_zone!("Tokyo").period_for_utc(time) }.create("UTC")
    expect(in_both_lanes(keeping: :zones) { Time.use_zone(zone) { item.created_at.zone } }).to eq("JST")
  end

  it "reads offsets, impossible dates and nonsense as Rails does" do
    texts = ["2023-02-29 00:00:00", "2016-12-31 23:59:60", "2024-01-01T00:00:00Z", "2024-01-01 09:00:00+09:00", "2024-01-01", "0000-00-00 00:00:00", "soon", ""]
    times = in_both_lanes(skipping: :loading) { texts.map { |text| Archive::Shelf.update_all(["created_at = ?", text]) && Archive::Shelf.first.created_at } }
    expect(times).to eq([Time.utc(2023, 3, 1), Time.utc(2017), *[Time.utc(2024)] * 3, nil, nil, nil])
  end

  it "matches Rails on random times, precisions and zones" do
    random = Random.new(5)
    zones = %w[UTC London Tokyo America/New_York America/Sao_Paulo Australia/Lord_Howe Africa/Casablanca Pacific/Apia Etc/GMT+8]
    cases = Array.new(1500) do
      years = [1..9999, 1890..2120, 2023..2024].sample(random:)
      time = Time.at(random.rand(Time.utc(years.begin).to_i...Time.utc(years.end + 1).to_i), random.rand(10**9), :nsec, in: "UTC")
      [zones.sample(random:), time.strftime(["%F %T", *(1..9).map { |digits| "%F %T.%#{digits}N" }].sample(random:))]
    end
    times = in_both_lanes(skipping: :zones) { cases.map { |zone, text| Time.use_zone(zone) { type.deserialize(text) } } }
    expect(times.map { |time| time.utc.strftime("%F %T") }).to eq(cases.map { |_, text| text[0, 19] })
  end

  it "keeps a bounded number of periods" do
    periods = Roundhouse::Runtime::Times::Periods
    lowered do
      Time.use_zone("London") { (1970..2030).each { |year| type.deserialize("#{year}-07-01 00:00:00") } }
      expect(periods.instance_variable_get(:@by_zone).values.map(&:size)).to eq([periods::EACH_ZONE])
    end
  end
end
