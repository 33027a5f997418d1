# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "a list of permitted parameters" do
  include CallLanes

  let(:filtering) { /Parameters#(hash_filter|permitted_scalar_filter)/ }
  let(:random) { Random.new(RSpec.configuration.seed) }
  let(:verbs) { ActionController::Parameters.method_defined?(:expect) ? %i[permit expect] : %i[permit] }
  let(:upload) { ActionDispatch::Http::UploadedFile.new(tempfile: "file", filename: "a.png") }

  def parameters(hash) = ActionController::Parameters.new(hash.deep_dup)

  def pick(*choices) = choices.sample(random:)

  def reporting(action, &) = ActionController::Parameters.with(action_on_unpermitted_parameters: action, &)

  around { |example| reporting(false) { example.run } }

  it "keeps absent, nil and blank apart, in the list's order" do
    permitted = lowered(skipping: filtering) { parameters("b" => "", "a" => nil, "x" => "1").permit(:a, :b, :c).to_h.to_a }
    expect(permitted).to eq [["a", nil], ["b", ""]]
  end

  it "takes hashes, arrays, nested attributes, the parts of a date and uploads" do
    form = {"on(2i)" => "3", "on(1i)" => "2026", "tags" => ["a"], "extra" => {"a" => {"b" => [1]}}, "lines" => {"0" => {"sku" => "s", "admin" => "1"}, "x" => "y"}}
    permitted = lowered(skipping: filtering) { ActionController::Parameters.new(form.merge("photo" => upload)).permit(%i[on photo], tags: [], extra: {}, lines: [:sku]) }
    expect(permitted).to be_an_instance_of(ActionController::Parameters).and be_permitted
    expect(permitted.to_h).to eq form.merge("photo" => upload, "lines" => {"0" => {"sku" => "s"}})
  end

  it "follows a list that is changed in place" do
    list = [:a]
    source = parameters("a" => "1", "b" => "2")
    expect([source.permit(list).keys, source.permit(list << :b).keys]).to eq [%w[a], %w[a b]]
  end

  it "reports unpermitted names at any level" do
    form = {"controller" => "c", "a" => {"b" => "1", "c" => "2"}}
    reporting(:raise) do
      expect(lowered(skipping: filtering) { parameters(form).permit(a: %i[b c]).keys }).to eq %w[a]
      expect { parameters(form).permit(a: [:b]) }.to raise_error(ActionController::UnpermittedParameters, /:c/)
    end
  end

  it "calls a subclass's own reader, and a patch" do
    shouting = Class.new(ActionController::Parameters) { def [](key) = super&.upcase }
    expect(kept { shouting.new("a" => "b").permit(:a).to_h }).to eq("a" => "B")
    allow_any_instance_of(ActionController::Parameters).to receive(:permitted_scalar?).and_return(false)
    expect(parameters("a" => "b").permit(:a)).to be_empty
  end

  it "follows the types of scalars as they change" do
    types = ActionController::Parameters::PERMITTED_SCALAR_TYPES
    permitted = -> { parameters("a" => 1, "b" => "2").permit(:a, :b).keys }
    expect(lowered(skipping: filtering, &permitted)).to eq %w[a b]
    usual = types.dup
    types.delete(Numeric)
    expect([permitted.call, kept(&permitted)]).to all(eq(%w[b]))
  ensure
    types.replace(usual) if usual
  end

  it "leaves odd lists to Rails" do
    [[nil], [1], [{a: nil}], [Set[:a]], [{1 => [:a]}], [[].tap { |list| list << list }], [{a: [:b]}.with_indifferent_access], []].product(verbs) do |list, verb|
      expect_same_outcome { parameters("a" => {"b" => "c"}).public_send(verb, *list).inspect }
    end
  end

  def generated_list(depth)
    Array.new(random.rand(1..3)) do
      name = pick(:a, :b, :c, :d, "a", "e")
      next name if depth.zero? || random.rand(2).zero?

      inner = generated_list(depth - 1)
      {name => pick([], {}, inner, inner, [inner], inner.first, {"0" => inner})}
    end
  end

  def scalar = pick("text", "", " ", nil, 1, 1.5, false, upload)

  def stray = pick(scalar, scalar, [], ["a"], [["a"]], {}, {"a" => "b"}, {1 => "a"}, [{"a" => {1 => 2}}], {"\xFF" => "a"}, Date.new(2026), Object)

  # Mostly of the shape that the filter asks for.
  def value_for(filter)
    return stray if random.rand(12).zero?
    return pick([], [""], [scalar, scalar]) if filter == []
    return {"a" => scalar, "b" => pick([scalar], {"c" => stray})} if filter == {}

    one = -> { form_for([filter].flatten) }
    pick(one, one, -> { [one.call, pick(one.call, "text")] }, -> { {"0" => one.call, pick("-1", "x") => pick(one.call, "text")} }).call
  end

  def form_for(list)
    pairs = list.flat_map do |filter|
      next filter.map { |name, inner| [name.to_s, value_for(inner)] } if Hash === filter

      [[pick(filter.to_s, filter.to_s, "#{filter}(1i)", "#{filter}x(2)"), random.rand(12).zero? ? stray : scalar]]
    end
    (pairs + [["other", stray]].sample(random.rand(2), random:)).shuffle(random:).drop(random.rand(5) / 4).to_h
  end

  it "gives Rails' objects, shares what Rails shares and leaves the source as Rails does, for generated lists and forms" do
    cases = Array.new(Integer(ENV.fetch("PERMIT_CASES", 800))) do
      list = generated_list(2)
      [form_for(list), pick(*verbs), list, pick(false, false, :raise), pick(nil, nil, "a", "b")]
    end
    share = expect_same_outcomes(cases, slow: ActionController::Parameters.instance_method(:hash_filter)) do |form, verb, list, action, read_first|
      source = ActionController::Parameters.new(form)
      source[read_first]
      Marshal.dump([outcome { reporting(action) { source.public_send(verb, *list) } }, source])
    end
    expect(share).to be > 0.5
  end
end
