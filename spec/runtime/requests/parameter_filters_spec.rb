# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "filtering parameters for the log" do
  include CallLanes

  let(:compiling) { /ParameterFilter#compile_filters!/ }

  def filtered(filters)
    request = ActionDispatch::Request.new(Rack::MockRequest.env_for("/?password=a&pin=b&card[code]=c", "action_dispatch.parameter_filter" => filters))
    [*request.filtered_parameters.values_at("password", "pin"), request.filtered_parameters.dig("card", "code")].map { |value| value.sub("[FILTERED]", "-") }.join
  end

  it "hides what each kind of filter names" do
    upcase = ->(name, value) { value.upcase! if name == "pin" }
    {[:passw] => "-bc", [/\Apin\z/, "card.code"] => "a--", [upcase] => "aBc", [] => "abc"}.each do |filters, expected|
      expect(lowered(skipping: compiling) { filtered(filters) }).to eq expected
    end
  end

  it "hides the same values in generated forms" do
    random = Random.new(1)
    form = lambda do |depth|
      %w[card code pin name Password card.code é].sample(random.rand(1..3), random:).to_h do |key|
        [key, (depth > 0 && random.rand(3) == 0) ? form.call(depth - 1) : ["a", "b", "c", "d", "e", ["a"], nil].sample(random:)]
      end
    end
    forms = Array.new(300) { form.call(2).with_indifferent_access }
    share = expect_same_outcomes(forms, slow: ActiveSupport::ParameterFilter.instance_method(:value_for_key)) do |params|
      ActionDispatch::Request.new("action_dispatch.parameter_filter" => [:passw, /\Apin\z/, "card.code"]).parameter_filter.filter(params)
    end
    expect(share).to be > 0.25
  end

  it "hides a name from the request after it is added, or edited in place" do
    filters = [+"password"]
    expect(filtered(filters)).to eq "-bc"
    expect(filtered(filters << :code)).to eq "-b-"
    expect(filtered(filters.tap { filters.first.replace("pin") })).to eq "a--"
  end

  def filter_for(list) = ActionDispatch::Request.new("action_dispatch.parameter_filter" => list).parameter_filter

  it "hides a name that is added while the filter is compiled" do
    list = %i[passw racing]
    TracePoint.new(:return) { list << :ssn }.enable(target: ActiveSupport::ParameterFilter.instance_method(:compile_filters!)) { filter_for(list) }
    expect(filter_for(list).filter({"ssn" => "123"}.with_indifferent_access)).to eq("ssn" => "[FILTERED]")
  end

  it "shows a query string as Rails does" do
    random = Random.new(4)
    parts = ["page=2", "sort=a=b", "password=a", "my_pin=1", "card.code=1", "a[password]=1", "pass%77ord=1", "q=password", "password", "=", "", "a=é", "a=1;pin=2"]
    cases = [%i[password pin], [/\Apage/, "card.code"], [], [->(_, value) { value.upcase! }]].flat_map do |list|
      Array.new(60) { [list, parts.sample(random.rand(1..3), random:).join("&").b] }
    end
    share = expect_same_outcomes(cases, slow: ActionDispatch::Request.instance_method(:_roundhouse_stock_filtered_query_string)) do |list, query|
      request = ActionDispatch::Request.new("action_dispatch.parameter_filter" => list, "PATH_INFO" => "/", "QUERY_STRING" => query)
      [request.filtered_path, request.__send__(:filtered_query_string)]
    end
    expect(share).to be > 0.15
  end

  it "does not search the hidden names for each nested form" do
    params = Array.new(50) { |count| [["password#{count}", "a"], ["card#{count}", {"password" => "b"}]] }.flatten(1).to_h.with_indifferent_access
    filter = -> { filter_for([:passw]).filter(params) }
    expect(lowered(skipping: /#value_for_key/, &filter).to_s.scan("[FILTERED]").size).to eq 100
    searches = 0
    TracePoint.new(:c_call) { |call| searches += 1 if call.method_id == :include? }.enable(target_thread: Thread.current) { filter.call }
    expect(searches).to be < 10
  end

  it "gives a filter that can be marshalled" do
    expect(kept { Marshal.load(Marshal.dump(filter_for([:passw]))).filter("password" => "a") }).to eq("password" => "[FILTERED]")
  end

  it "asks any other filter for its name each time" do
    names = %w[pin code]
    filters = [Object.new.tap { |filter| filter.define_singleton_method(:to_s) { names.shift } }]
    expect(Array.new(2) { filtered(filters) }).to eq %w[a-c ab-]
  end

  it "obeys a list that is set after a query with no value was logged" do
    shown = kept do
      request = ActionDispatch::Request.new("action_dispatch.parameter_filter" => [:passw], "PATH_INFO" => "/", "QUERY_STRING" => "flag")
      request.filtered_path
      request.set_header("action_dispatch.parameter_filter", [:pin])
      request.parameter_filter.filter("pin" => "1")
    end
    expect(shown).to eq("pin" => "[FILTERED]")
  end
end
