# frozen_string_literal: true

require "date"
require "openssl"
require "securerandom"
require "roundhouse/compare/patches"
require "roundhouse/compare/pins"

RSpec.describe Roundhouse::Compare::Pins do
  let(:noon) { Time.local(2001, 2, 3, 12) }

  def pinned(seed: 1)
    Roundhouse::Compare::Patches.during do |patches|
      pins = described_class.new(now: noon.to_r, seed:)
      pins.install(patches)
      yield pins
    end
  end

  def draws = [SecureRandom.uuid, SecureRandom.alphanumeric, OpenSSL::Cipher.new("aes-256-gcm").encrypt.random_iv, Random.urandom(8), rand]

  it "pins every way to read the wall clock" do
    readings = pinned { [Time.now, Time.new, DateTime.now.to_time, Time.at(Process.clock_gettime(Process::CLOCK_REALTIME))] } # standard:disable Style/TimeNow
    expect(readings).to all(eq(noon))
    expect(pinned { [Date.today, Process.clock_gettime(Process::CLOCK_REALTIME, :millisecond)] }).to eq [noon.to_date, noon.to_i * 1000]
  end

  it "honours zones and explicit times" do
    expect(pinned { [Time.now(in: "+09:00"), Time.new(in: "+09:00"), Time.new(1999, 1, 1, in: "+09:00")].map { [_1.year, _1.utc_offset] } })
      .to eq [[2001, 32_400], [2001, 32_400], [1999, 32_400]]
  end

  it "moves on a second after each request" do
    expect(pinned { |pins| Array.new(2) { pins.step { Time.now } } }).to eq [noon, noon + 1]
  end

  it "draws the same values from one seed, and others from another" do
    first, again, other = [1, 1, 100].map { |seed| pinned(seed:) { draws } }
    expect([again, first & other]).to eq [first, []]
  end

  it "keeps a stray draw from reaching the next request" do
    plain, stray = [0, 1].map do |extra|
      pinned do |pins|
        pins.step { SecureRandom.bytes(8 * extra) }
        pins.step { draws }
      end
    end
    expect(stray).to eq plain
  end

  it "does not replay numbers once it is undone" do
    first, second = Array.new(2) { pinned { draws } && draws }
    expect(first & second).to be_empty
  end
end
