# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "the file store's keys" do
  include CallLanes

  let(:store) { ActiveSupport::Cache::FileStore.new("/tmp/é cache") }

  def path(key, **options) = store.send(:normalize_key, key, options)

  it "are escaped natively" do
    expect(lowered(skipping: /URI.*encode|_encode_uri/) { path(["views", "a b/é:1"], namespace: "shop") }).to end_with "/shop%3Aviews%2Fa+b%2F%C3%A9%3A1"
  end

  it "are Rails' at every length, and for any bytes" do
    keys = [*220..232, *450..455, *895..905].map { |size| "a" * size } + ["/" * 76, "\xFF".b, "é".encode("ISO-8859-1"), "", nil, :a, {b: 1}, ".."]
    expect(keys.map { |key| outcome { path(key) } }).to eq(Roundhouse.stock { keys.map { |key| outcome { path(key) } } })
  end
end
