# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "times in a zone" do
  include CallLanes

  let(:random) { Random.new(RSpec.configuration.seed) }
  let(:zones) { %w[UTC America/New_York Australia/Lord_Howe Pacific/Apia Africa/Casablanca Europe/Dublin].map { |name| Time.find_zone!(name) } }

  def described(time) = [time.class, time.inspect, time.to_r, time.zone, time.utc_offset, time.dst?, Marshal.dump(time)]

  # Most are within a few days of a change of clocks.
  def moment(zone)
    changes = zone.tzinfo.transitions_up_to(Time.utc(2040)).map(&:timestamp_value)
    second = (changes.sample(random:) || 0) + [random.rand(-2..2) * 1800, random.rand(-400_000..400_000), random.rand(-10**8..10**8)].sample(random:)
    Time.at([second, second, second, -12_219_292_800].sample(random:) + [0, Rational(random.rand(10**9), 10**9), 0.1].sample(random:)).utc
  end

  it "finds the offset without searching the rules" do
    zone = zones.fetch(1)
    expect(lowered(skipping: /TZInfo.*period/) { Time.utc(2026, 7, 1).in_time_zone(zone).iso8601 }).to eq "2026-06-30T20:00:00-04:00"
    expect(lowered(skipping: /TZInfo.*period/) { zone.local(2026, 1, 15).iso8601 }).to eq "2026-01-15T00:00:00-05:00"
  end

  it "moves by days without a date, keeping the wall clock across a change" do
    expect(lowered(skipping: /Time#advance/) { 70.days.ago(zones.fetch(1).local(2026, 5, 1, 9)).iso8601 }).to eq "2026-02-20T09:00:00-05:00"
  end

  it "gives Rails' times, to their Marshal bytes, around changes of clocks" do
    durations = [1.day, -1.day, 70.days, 2.weeks, 0.days, 1.5.days, 1.month, 25.hours, 1.day + 1.hour, (10**9).days]
    cases = Array.new(1200) { zones.sample(random:).then { |zone| [zone, moment(zone), durations.sample(random:), random.rand(5)] } }
    share = expect_same_outcomes(cases, slow: TZInfo::DataTimezone.instance_method(:periods_for_local)) do |zone, time, duration, way|
      zoned = time.dup.in_time_zone(zone)
      ways = [-> { zoned + duration }, -> { duration.ago(zoned) }, -> { time.dup - duration }, -> { duration.since(time.getlocal("+02:00")) }, -> { zone.local(*time.to_a.first(6).reverse) }]
      described(ways.fetch(way).call)
    end
    expect(share).to be > 0.4
  end

  it "follows a zone with rules of its own" do
    zone = ActiveSupport::TimeZone.new("UTC").dup
    zone.define_singleton_method(:tzinfo) { TZInfo::Timezone.get("Asia/Tokyo") }
    expect(kept { Time.utc(2026).in_time_zone(zone).hour }).to eq 9
  end
end
