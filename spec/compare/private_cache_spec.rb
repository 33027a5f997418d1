# frozen_string_literal: true

require "active_support"
require "active_support/cache"
require "roundhouse/compare/journal"
require "roundhouse/compare/patches"
require "roundhouse/compare/private_cache"

RSpec.describe Roundhouse::Compare::PrivateCache do
  let(:store) { ActiveSupport::Cache::MemoryStore.new(namespace: "app") }
  let(:journal) { Roundhouse::Compare::Journal.new }

  def privately(&)
    Roundhouse::Compare::Patches.during do |patches|
      described_class.new(journal).install(patches)
      journal.collect(&)[:cache]
    end
  end

  it "hides the real entries, and leaves them as they were" do
    store.write("a", 1)
    privately do
      expect(store.read("a")).to be_nil
      store.write("b", 2)
      store.clear
    end
    expect(store.read_multi("a", "b")).to eq("a" => 1)
  end

  it "behaves as a cache" do
    privately do
      store.write_multi({"a" => 1, "b" => 2, "c" => 3})
      store.delete_matched(/^b/)
      expect(store.write("a", 9, unless_exist: true)).to be false
      expect(store.fetch_multi("a", "b") { 0 }).to eq("a" => 1, "b" => 0)
      expect([store.increment("n", 5, expires_in: 60), store.decrement("n")]).to eq [5, 4]
      expect([store.delete("c"), store.delete("c"), store.read("a", version: 2)]).to eq [true, false, 1]
    end
  end

  it "records keys, versions and entries" do
    lines = privately { 2.times { store.fetch("a", version: 3) { {list: [1, "x"]} } } }
    expect(lines).to eq ["read app:a (miss)", 'write app:a (version "3", expires nil)', '{:list => [1, "x"]}', "read app:a (hit)"]
  end

  it "keeps a null store forgetful" do
    null = ActiveSupport::Cache::NullStore.new
    privately { expect([null.fetch("a") { 1 }, null.fetch("a") { 2 }]).to eq [1, 2] }
  end
end
