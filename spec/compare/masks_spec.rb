# frozen_string_literal: true

require "roundhouse/compare/masks"

RSpec.describe Roundhouse::Compare::Masks do
  {
    "Completed 200 OK in 12ms (Views: 1.5ms | ActiveRecord: 0.2ms (3 queries, 1 cached) | GC: 0.0ms)" =>
      "Completed 200 OK in #ms (Views: #ms | ActiveRecord: #ms (3 queries, 1 cached) | GC: #ms)",
    "Rendered a.html.erb (Duration: 0.4ms | Allocations: 120)" => "Rendered a.html.erb (Duration: #ms | Allocations: #)",
    "status=200 allocations=9 duration=4.21 view=1.02 db=0.30" => "status=200 allocations=# duration=# view=# db=#",
    '{"status":200,"duration":4.21,"pid":77}' => '{"status":200,"duration":#,"pid":#}',
    "I, [2026-01-01T00:00:00.000000 #4242]  INFO -- : order #17" => "I, [2026-01-01T00:00:00.000000 ##]  INFO -- : order #17",
    "#<Object:0x00007f3a1c0b5e28>" => "#<Object:0x#>",
    "in '_app_views_a_html_erb___4386_1200'" => "in '_app_views_a_html_erb__#'",
    "in '_app_views_a_html_erb__97_88'" => "in '_app_views_a_html_erb__#'"
  }.each do |line, masked|
    it "masks only the figures of the run in #{line}" do
      expect(described_class.log(line)).to eq masked
    end
  end

  it "masks figures in timing headers alone" do
    expect(%w[X-Runtime content-length].map { described_class.header(_1, "0.25") }).to eq ["#", "0.25"]
  end
end
