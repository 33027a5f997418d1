# frozen_string_literal: true

require_relative "record_lanes"

RSpec.describe "verifying records" do
  include_context "with the archive"

  # The names of the paths that were found wrong, and what was read.
  def verifying
    linker, wrong = Roundhouse.boot.linker, []
    usual = linker.instance_variable_get(:@verifier)
    linker.instance_variable_set(:@verifier, Roundhouse::Linker::Verifier.new(1.0) { |path| wrong << path.name })
    lowered do
      expect(RecordLanes::PATHS).to all(be_verifying)
      [wrong, Time.use_zone("Tokyo") { items.map(&:attributes) }]
    end
  ensure
    linker.instance_variable_set(:@verifier, usual)
    linker.suspend([]) {}
  end

  it "finds nothing wrong" do
    expect(verifying).to match([[], include(include("title" => "Café", "lent" => false))])
  end

  it "uses Rails' layout in place of a wrong one" do
    allow(RecordLanes::RECORDS::Layouts).to receive(:indexes).and_return({"id" => 1})
    expect(verifying).to match([[:records], include(include("id" => 1, "title" => "Café"))])
  end

  it "uses Rails' time in place of an equal one with a wrong offset" do
    allow(Roundhouse::Runtime::Times::Periods).to receive(:at) { |_, time| Time.find_zone!("London").period_for_utc(time) }
    expect(verifying).to match([include(:timestamps), all(include("created_at" => have_attributes(zone: "JST")))])
  end
end
