# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "permitting parameters" do
  include CallLanes

  # A subclass, for which `permit_lists` stands aside.
  before { stub_const("FormParameters", Class.new(ActionController::Parameters)) }

  def parameters(hash) = FormParameters.new(hash.deep_dup)

  it "keeps absent, nil and blank apart, in the list's order" do
    permitted = lowered(skipping: /Parameters#each_key/) { parameters("b" => "", "a" => nil, "x" => "1").permit(:a, :b, :c).to_h.to_a }
    expect(permitted).to eq [["a", nil], ["b", ""]]
  end

  it "calls a subclass's own reader" do
    shouting = Class.new(ActionController::Parameters) { def [](key) = super&.upcase }
    expect(kept { shouting.new("a" => "b").permit(:a).to_h }).to eq("a" => "B")
  end

  it "gives Rails' result, and leaves the source as Rails does, for generated parameters and lists" do
    random = Random.new(RSpec.configuration.seed)
    value = lambda do |depth|
      kinds = ["text", "", " ", nil, 1, false, Date.new(2026), Object, %w[a b], []]
      kinds += Array.new(5) { value.call(0) } unless depth.zero?
      next kinds.sample(random:) if depth.zero? || random.rand(3) > 0

      hash = ["a", "b", "c", "0", "é", "a(1i)", "\xFF"].sample(random.rand(4), random:).to_h { |key| [key, value.call(depth - 1)] }
      random.rand(4).zero? ? [hash] : hash
    end
    filters = [:a, "b", :c, :é, {a: []}, {a: {}}, {a: [:b, :c]}, {b: [[:a]]}, {c: [:a, {b: [:c]}]}]
    cases = Array.new(800) do
      given = (%w[a b c] + ["a(2i)", "é", "\xFF"].select { random.rand(8).zero? }).sample(random.rand(1..4), random:).to_h { |key| [key, value.call(2)] }
      [given, (ActionController::Parameters.method_defined?(:expect) ? %i[permit expect] : %i[permit]).sample(random:), filters.sample(random.rand(1..3), random:)]
    end
    share = expect_same_outcomes(cases, slow: ActionController::Parameters.instance_method(:each_key)) do |given, verb, list|
      source = parameters(given)
      [source.public_send(verb, *list).inspect, source.inspect]
    end
    expect(share).to be > 0.5
  end

  it "decodes a form's body natively, with Rack's own errors" do
    expect(lowered(skipping: /_decode_uri_component/) { Rack::Utils.parse_nested_query("a%5Bb%5D=%C3%A9+c&d") }).to eq("a" => {"b" => "é c"}, "d" => nil)
    ["a=%", "%zz=1", "a=%FF", "a=\xFF".b, "a=é".b].each { |body| expect_same_outcome { Rack::Utils.parse_nested_query(body).to_a } }
  end
end
