# frozen_string_literal: true

require "support/call_lanes"
require "support/rendering"
require "useragent"

RSpec.describe "allow_browser" do
  include CallLanes
  include Rendering

  let(:parsing) { /UserAgent#initialize/ }

  def chrome(version) = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/#{version}.0.0.0 Safari/537.36"

  def blocked?(agent, versions = :modern)
    ActionController::AllowBrowser::BrowserBlocker.new(ActionDispatch::Request.new("HTTP_USER_AGENT" => agent), versions:).blocked?
  end

  it "refuses an old browser and admits a new one" do
    {119 => "old", 120 => "page"}.each do |version, body|
      page = action_scene({}, declare: proc { allow_browser versions: :modern, block: -> { render plain: "old" } }, env: {"HTTP_USER_AGENT" => chrome(version)}) do
        render plain: "page"
      end
      expect(page).to match_stock.with_body(body).skipping(parsing)
    end
  end

  it "admits an agent that it knows without making a blocker" do
    page = action_scene({}, declare: proc { allow_browser versions: :modern }, env: {"HTTP_USER_AGENT" => chrome(121)}) { render plain: "page" }
    expect(page).to match_stock.with_body("page").skipping(/BrowserBlocker#initialize/)
  end

  it "keeps a verdict for each list of versions, and follows an edit to one" do
    strict, lax = {chrome: +"130"}, {chrome: 100}
    expect(lowered(skipping: parsing) { [blocked?(chrome(120), strict), blocked?(chrome(120), lax)] }).to eq [true, false]

    strict[:chrome].replace("110")
    lax[:chrome] = false
    expect(lowered(skipping: parsing) { [blocked?(chrome(120), strict), blocked?(chrome(120), lax)] }).to eq [false, true]
  end

  it "asks a list that computes its minimums each time" do
    minimum = nil
    versions = Hash.new { minimum }
    expect(kept { [100, 130].map { |version| (minimum = version) && blocked?(chrome(120), versions) } }).to eq [false, true]
  end

  it "matches Rails on generated agents" do
    random = Random.new(1)
    words = [chrome(90), chrome(125), "Firefox/99.0", "Mozilla/4.0 (compatible; MSIE 8.0)", "Version/16.1 Safari/605", "OPR/107", "(Googlebot/2.1)", "bot", "/", " ", "é"]
    agents = [nil, "", "\xFF".b, "x" * 300] + Array.new(300) { words.sample(random.rand(1..3), random:).join(" ") }
    expect(expect_same_outcomes(agents, slow: UserAgent.method(:parse)) { |agent| blocked?(agent) }).to be > 0.6
  end

  it "gives way to a patch to the parser, whenever it is made" do
    in_own_process do
      expect(lowered(skipping: parsing) { blocked?(chrome(90)) }).to be true

      answers = [true, false, true]
      UserAgent::Browsers::Chrome.define_method(:bot?) { answers.shift }
      expect(Array.new(3) { blocked?(chrome(90)) }).to eq [false, true, false]
    end
  end
end
