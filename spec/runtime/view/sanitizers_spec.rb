# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "sanitizing" do
  include CallLanes

  let(:view) { ApplicationController.new.view_context }
  let(:sanitizers) { [Rails::HTML4::Sanitizer, Rails::HTML5::Sanitizer].flat_map { |vendor| [vendor.full_sanitizer, vendor.safe_list_sanitizer, vendor.link_sanitizer] }.map(&:new) }

  it "passes text with no markup through unparsed" do
    expect(lowered(skipping: /parse_fragment/) { view.sanitize("Fix (some) bugs: 100%") }).to eq("Fix (some) bugs: 100%").and be_html_safe
    expect(lowered(skipping: /parse_fragment/) { view.strip_tags("Orders".html_safe) }).to eq "Orders"
    expect(lowered(skipping: /parse_fragment/) { view.sanitize("a", tags: %w[b]) }).to eq "a"
  end

  it "leaves markup, a scrubber and a warning to Rails" do
    expect(kept { view.sanitize("a<script>b</script>") }).not_to include "<script"
    expect(kept { view.sanitize("a", scrubber: Loofah::Scrubber.new { |node| node.content = "b" }) }).to eq "b"
    expect { view.sanitize("a", tags: %w[noscript]) }.to output(/noscript/).to_stderr
  end

  it "calls a subclass's own step" do
    shouting = Class.new(Rails::HTML5::FullSanitizer) { def serialize(fragment) = super.upcase }
    expect(kept { shouting.new.sanitize("a") }).to eq "A"
  end

  it "gives Rails' result for generated text" do
    random = Random.new(RSpec.configuration.seed)
    printable = (32..126).map(&:chr) - %w[< > & " ']
    odd = ["<", ">", "&", '"', "'", "\n", "\r", "\t", "\0", "\x7F", "é", "\u00A0", "\xFF", "  ", "<b>", "&amp;"]
    cases = Array.new(600) do
      text = Array.new(random.rand(8)) { (random.rand(12).zero? ? odd : printable).sample(random:).b }.join.force_encoding("UTF-8")
      [sanitizers.sample(random:), [text, text, text, " #{text}", "#{text} ", text.b, text.html_safe, nil].sample(random:)]
    end
    slow = Loofah::ScrubBehavior::NodeSet.instance_method(:scrub!)
    expect(expect_same_outcomes(cases, slow:) { |sanitizer, text| sanitizer.sanitize(text) }).to be > 0.3
  end
end
