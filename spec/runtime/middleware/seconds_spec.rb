# frozen_string_literal: true

require "support/plain_app"

RSpec.describe "the X-Runtime header" do
  it "has the text that Rack's format gives" do
    random = Random.new(1)
    times = Array.new(2000) { [random.rand / 10**random.rand(8), random.rand(2000) / 2e6].sample(random:) } + [0.0, -0.0, -0.1, 0.9999996, 1.0, 75.5, 2]
    differing = ["%0.6f", "%.2f"].product(times).reject do |format, time|
      [Roundhouse::Runtime::Middleware::Seconds.text(format, time), format % time].map { |text| [text, text.encoding, text.frozen?] }.uniq.one?
    end
    expect(differing).to be_empty
  end
end
