# frozen_string_literal: true

require "support/call_lanes"
require "support/controller_file"

RSpec.describe "typed parameters" do
  include CallLanes

  expects = ActionController::Parameters.method_defined?(:expect)
  lists = [
    ":a, :b", '"b", [:a, :c]', ":a, b: []", "a: {}, b: []", ":c, a: [:a, :b]", "a: :b, b: {a: [:b]}", "a: [[:a, {b: []}]], b: [:a, {b: [[:a]]}]", "a: []", "a: [[:b]]"
  ]
  calls = lists.flat_map { |list| ["params.permit(#{list})", "params.require(:a).permit(#{list})", "params.expect(#{list})", "params.expect(a: [#{list}])"] }
  bodies = calls.each_with_index.flat_map do |call, index|
    [call, "list#{index}", *["[:a]", '["b"]', ".to_h", ".except(:a, :z).to_h", ".merge(b: @extra, z: @extra).to_h"].map { |use| "list#{index}#{use}" }]
  end + ["params[:a]", 'params["b"]', "params.expect(:a)"]

  before(:context) do
    methods = calls.each_with_index.map { |call, index| "def list#{index} = #{call}\n" } + bodies.each_with_index.map { |body, index| "def use#{index} = #{body}\n" }
    @file = ControllerFile.new(<<~RUBY + methods.join)
      def article_params
        params.require(:article)
          .permit(:title, :on, :photo)
      end
      def title = article_params[:title]
      def hash_with = article_params.merge(seen: params[:article][:title].replace("changed"), n: params.delete(:article) && 1).to_h
      def computed = params.permit(*@names)
      def repeated = params.permit(:a, a: [])
      def expected = params.expect(a: [:a, {b: [], c: [[:a]]}]).to_h
      def id = params[:id]
    RUBY
  end

  let(:random) { Random.new(RSpec.configuration.seed) }
  let(:upload) { ActionDispatch::Http::UploadedFile.new(tempfile: "file", filename: "a.png") }
  let(:lists_run) { /Parameters#(permit|expect)\z/ }

  around { |example| ActionController::Parameters.with(action_on_unpermitted_parameters: false) { example.run } }

  def pick(*choices) = choices.sample(random:)

  def value(depth)
    case random.rand((depth > 2) ? 5 : 12)
    when 0..3 then pick("x", "x", "y", "", " ", nil, 1, 1.5, true, false)
    when 4 then pick(upload, :symbol, Date.new(2026), "\xFF", [], {})
    when 5 then Array.new(random.rand(3)) { pick("x", nil, 2) }
    when 6 then Array.new(random.rand(1..2)) { (random.rand(8) > 0) ? fields(depth + 1) : value(depth + 1) }
    when 7 then %w[0 -1 x].first(random.rand(1..3)).to_h { |index| [index, fields(depth + 1)] }
    else fields(depth + 1)
    end
  end

  def fields(depth) = Array.new(random.rand(1..3)) { [pick(*%w[a a a a b b b c], pick("z", "a(2i)", "a(1i)", "b(1)", "a()", "é", "\xFF", "action")), value(depth)] }.to_h

  def copy(sent)
    return sent.transform_values { |item| copy(item) } if Hash === sent

    (Array === sent) ? sent.map { |item| copy(item) } : sent
  end

  def run(lane, name, sent, extra: nil, touched: false)
    controller = @file.controller(lane, copy(sent))
    controller.instance_variable_set(:@extra, extra)
    controller.params[:a].then { |inner| inner[:a] if ActionController::Parameters === inner } if touched
    [ControllerFile.outcome { controller.public_send(name) }, ControllerFile.describe(controller.params)]
  end

  def both(name, sent) = run(:lowered, name, sent).tap { |lowered| expect(lowered).to eq(Roundhouse.stock { run(:stock, name, sent) }) }.first

  it "gives Rails' values and errors, and leaves `params` as Rails does, for random input" do
    cases = Array.new(Integer(ENV.fetch("CASES", 2000))) { [:"use#{random.rand(bodies.size)}", fields(0), {extra: pick(1, 1, 1, {k: [1]}, [{}]), touched: random.rand(4) == 0}, pick(false, false, :raise)] }
    all = ->(lane) { cases.map { |name, sent, options, action| ActionController::Parameters.with(action_on_unpermitted_parameters: action) { run(lane, name, sent, **options) } } }
    typed = 0
    results = TracePoint.new(:call) { typed += 1 }.enable(target: Roundhouse::Runtime::Parameters::Sources.method(:verified)) { all.call(:lowered) }
    differing = cases.zip(Roundhouse.stock { all.call(:stock) }, results).find { |_, stock, lowered| stock != lowered }
    expect(typed).to be > cases.size / 40
    expect(differing).to be_nil, -> { [bodies[differing[0][0][/\d+/].to_i], *differing.map(&:inspect)].join("\n") }
  end

  it "makes real permitted parameters, with absent, nil and blank apart, dates and uploads" do
    sent = {"article" => {"on(2i)" => "3", "photo" => upload, "on(1i)" => "", "title" => nil, "admin" => "1"}}
    both(:article_params, sent)
    result = nil
    expect(calls_in { result = @file.controller(:lowered, sent).article_params }.grep(lists_run)).to be_empty
    expect(result).to be_an_instance_of(ActionController::Parameters).and be_permitted
    expect(result.to_h.to_a).to eq [["title", nil], %w[on(2i) 3], ["on(1i)", ""], ["photo", upload]]
  end

  it "reads nested lists with no parameters made", if: expects do
    sent = {"a" => {"a" => "1", "b" => %w[x], "c" => {"0" => {"a" => "2", "z" => "3"}}}}
    both(:expected, sent)
    controller = @file.controller(:lowered, sent)
    expect(calls_in { controller.expected }.grep(/Parameters#(initialize|expect|to_h|_roundhouse_permit)/)).to be_empty
  end

  it "reads one field without calling the method, unless that is overridden or stubbed" do
    sent = {"article" => {"title" => "a"}, "id" => "7"}
    controller = @file.controller(:lowered, sent)
    expect(calls_in { expect([controller.title, controller.id]).to eq %w[a 7] }.grep(/#article_params|Parameters#\[\]/)).to be_empty
    expect(@file.controller(:lowered, sent) { def article_params = super.merge(title: "b") }.title).to eq "b"
    expect(@file.controller(:lowered, sent) { def params = ActionController::Parameters.new(article: {title: "c"}) }.title).to eq "c"

    late = @file.controller(:lowered, sent) { nil }
    expect(late.title).to eq "a"
    late.class.prepend(Module.new { def article_params = {title: "d"} })
    allow(controller).to receive(:article_params).and_return(title: "e")
    expect([late.title, controller.title]).to eq %w[d e]
  end

  it "raises from the app's own lines, and reads the list before a merge's values" do
    expect(both(:title, {"article" => {}})).to match [ActionController::ParameterMissing, /article/, NilClass, [[3, "article_params"], [6, "title"]]]
    expect(both(:hash_with, {}).first).to eq ActionController::ParameterMissing
    results = %i[stock lowered].map { |lane| @file.controller(lane, {"article" => {"title" => +"a"}}).hash_with }
    expect(results).to all(eq("title" => "changed", "seen" => "changed", "n" => 1))
  end

  it "leaves other lists to be read while serving" do
    expect(@file.verdicts("permit_lists")).to eq %w[computed-arguments unusual-arguments]
    expect(@file.verdicts("typed_parameters").uniq).to eq %w[folded]
  end
end
