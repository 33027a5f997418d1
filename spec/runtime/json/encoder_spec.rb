# frozen_string_literal: true

require_relative "json_lanes"

RSpec.describe "to_json" do
  include JsonLanes

  let(:settings) { JsonLanes::SETTINGS }
  let(:before_8_1) { JsonLanes::RAILS < "8.1" }

  def escaped(&) = lowered(skipping: JsonLanes::RAILS_ENCODE, &)

  it "writes plain data natively" do
    expect(lowered { {a: [1, nil, true, :b, "c\n\"é".html_safe], d: {1 => {}}}.to_json }).to eq '{"a":[1,null,true,"b","c\n\"é"],"d":{"1":{}}}'
  end

  it "escapes HTML in keys and values, and separators unless told not to" do
    separator = before_8_1 ? '\u2028' : "\u2028"
    expect(lowered { {"<" => "&>\u2028"}.to_json }).to eq "{\"\\u003c\":\"\\u0026\\u003e#{separator}\"}"
    expect(with_setting(settings, :escape_html_entities_in_json, false) { lowered { "<".to_json } }).to eq '"<"'
  end

  it "takes the escape options that this Rails has" do
    expect(lowered { "<".to_json(escape: false) }).to eq(before_8_1 ? '"\u003c"' : '"<"')
    expect(lowered { "<".to_json(escape_html_entities: false) }).to eq((JsonLanes::RAILS < "8.0") ? '"\u003c"' : '"<"')
  end

  it "takes a float's digits from the json gem, and writes NaN as null" do
    json = lowered { [1e20, {a: 1e-7}, Float::NAN, -Float::INFINITY, 2.5].to_json }
    expect(json).to eq "[#{JSON.generate(1e20)},{\"a\":#{JSON.generate(1e-7)}},null,null,2.5]"
  end

  it "has the json gem write other values, and escapes its text natively" do
    expect(escaped { [BigDecimal("1.10"), 2**64, Date.new(2020, 1, 2), /</].to_json }).to eq '["1.1",18446744073709551616,"2020-01-02","(?-mix:\u003c)"]'
  end

  it "raises for invalid UTF-8, and converts other encodings" do
    expect { escaped { {a: "\xFF"}.to_json } }.to raise_error(JSON::GeneratorError)
    expect(escaped { ["é<".encode("ISO-8859-1")].to_json }).to eq '["é\u003c"]'
  end

  it "leaves deep and circular data to the json gem" do
    nest = ->(depth) { depth.times.inject(1) { |inner, _| [inner] } }
    expect(lowered { nest[64].to_json }).to eq "#{"[" * 64}1#{"]" * 64}"
    [nest[65], nest[101], [].tap { |list| list << list }].each do |data|
      expect(outcome { data.to_json }).to eq(Roundhouse.stock { outcome { data.to_json } })
    end
  end

  it "leaves keys that may repeat to Rails" do
    twins = {}.compare_by_identity.tap { |hash| [1, 2].each { |number| hash[+"a"] = number } }
    expect(escaped { twins.to_json(template: "x") }).to eq '{"a":2}'
    expect(escaped { {:a => 1, "a" => 2}.to_json(template: "x") }).to eq '{"a":2}'
  end

  it "obeys only and except at every depth" do
    expect(lowered { {a: {a: 1, b: 2}, b: 3}.to_json(only: :a) }).to eq '{"a":{"a":1}}'
    expect(lowered { [{a: 1, b: 2}].to_json(except: :a) }).to eq '[{"b":2}]'
  end

  it "calls each as_json once, in order, with Rails' own options" do
    logged = Struct.new(:name, :log) { def as_json(options = nil) = (log << [name, options, options.frozen?]).size }
    [nil, {template: "x"}].each do |options|
      json, log = escaped { [].then { |log| [["<", logged.new(:a, log), {b: logged.new(:b, log)}].to_json(options), log] } }
      expect([json, log.map { |entry| entry.first(2) }]).to eq ['["\u003c",1,{"b":2}]', [[:a, options], [:b, options]]]
    end
  end

  it "asks a string or hash that has methods of its own" do
    text, hash = +"a", {}
    [text, hash].each { |value| value.define_singleton_method(:as_json) { |*| "own" } }
    expect(escaped { [text, hash].to_json(template: "x") }).to eq '["own","own"]'
  end

  it "returns a fresh string each time" do
    lowered { [1].to_json } << "x"
    expect([1].to_json).to eq "[1]"
  end

  it "does not lose an exception that arrives while it writes, as a timeout would" do
    data = {"a" => Time.utc(2020).in_time_zone("Paris")}
    %i[utc? compare_by_identity?].each do |asked|
      timeout = TracePoint.new(:c_return) { |point| raise Timeout::Error if point.method_id == asked && timeout.disable }
      expect { timeout.enable(target_thread: Thread.current) { data.to_json } }.to raise_error(Timeout::Error)
    end
  end

  it "does not lose one that arrives while Ruby divides a rational time" do
    time = Time.at(Rational(1, 3)).in_time_zone("Paris")
    timeout = TracePoint.new(:c_return) { |point| raise Timeout::Error if point.defined_class != Time && point.self.is_a?(Rational) && timeout.disable }
    native = -> { Roundhouse::Native.json([time], 0, ActiveSupport::TimeWithZone, 3) }
    expect(native.call).to eq '["1970-01-01T01:00:00.333+01:00"]'
    expect { timeout.enable(target_thread: Thread.current) { native.call } }.to raise_error(Timeout::Error)
  end

  it "does not lose a throw, which is how a thread is killed" do
    data = [{"a" => {"b" => 1}}]
    leave = TracePoint.new(:c_return) { |point| throw :left, :early if point.method_id == :compare_by_identity? && leave.disable }
    expect(catch(:left) { leave.enable(target_thread: Thread.current) { data.to_json } }).to eq :early
  end

  it "holds on to what it is writing while other code drops it and the heap is compacted" do
    data = [[{"a" => Time.utc(2020).in_time_zone("Paris"), "b" => "x" * 40}, "y" * 40], "dropped"]
    meddle = TracePoint.new(:c_return) do |point|
      next unless point.method_id == :utc? && meddle.disable

      data.clear
      GC.respond_to?(:compact) ? GC.compact : GC.start
    end
    expect(meddle.enable(target_thread: Thread.current) { data.to_json }).to eq %([[{"a":"2020-01-01T01:00:00.000+01:00","b":"#{"x" * 40}"},"#{"y" * 40}"]])
  end

  it "leaves an app's own encoder alone" do
    encoder = Class.new(settings::JSONGemEncoder) { private def stringify(data) = JSON.pretty_generate(data) }
    expect(with_setting(settings, :json_encoder, encoder) { kept { [1].to_json } }).to eq "[\n  1\n]"
  end

  {
    "Float#as_json" => [-> { Float.prepend(Module.new { def as_json(*) = "own" }) }, [1.5], '["own"]'],
    "Hash#as_json" => [-> { Hash.prepend(Module.new { def as_json(*) = "own" }) }, [{}], '["own"]'],
    "JSON.generate" => [-> { JSON.singleton_class.prepend(Module.new { def generate(*) = super.tr("1", "2") }) }, [1], "[2]"]
  }.each do |name, (patch, data, json)|
    it "is unlinked by a patch to #{name}" do
      in_own_process do
        settings.json_encoder = settings::JSONGemEncoder
        expect { patch.call }.to change { Roundhouse::Runtime::Json::Encoder::PATH.linked? }.from(true).to(false)
        expect(data.to_json(template: "x")).to eq json
      end
    end
  end

  describe "for times" do
    let(:formatting) { /TimeWithZone#xmlschema/ }
    let(:time) { Time.utc(2021, 7, 1, 0, 2, 3, 456_789) }

    def in_zone(name) = time.in_time_zone(name)

    it "writes three decimals, unrounded, and the zone's offset" do
      expect(lowered(skipping: formatting) { %w[UTC Newfoundland Casablanca Monrovia].map { |zone| in_zone(zone) }.to_json })
        .to eq '["2021-07-01T00:02:03.456Z","2021-06-30T21:32:03.456-02:30","2021-07-01T01:02:03.456+01:00","2021-07-01T00:02:03.456+00:00"]'
      expect(lowered(skipping: formatting) { time.in_time_zone("Tokyo").as_json }).to eq "2021-07-01T09:02:03.456+09:00"
    end

    it "follows the precision and format as they change" do
      expect(with_setting(settings, :time_precision, 0) { lowered { in_zone("UTC").to_json } }).to eq '"2021-07-01T00:02:03Z"'
      expect(with_setting(settings, :time_precision, 12) { kept { in_zone("UTC").to_json } }).to eq '"2021-07-01T00:02:03.456789000000Z"'
      expect(with_setting(settings, :use_standard_json_time_format, false) { kept { in_zone("Tokyo").to_json } }).to eq '"2021/07/01 09:02:03 +0900"'
    end

    it "leaves Rails a year too distant for the system's clock" do
      expect(kept { [Time.utc(10**15).in_time_zone("UTC")].to_json }).to eq '["1000000000000000-01-01T00:00:00.000Z"]'
    end

    it "leaves Rails a time whose UTC time was moved to another zone" do
      expect(kept { in_zone("UTC").tap { |zoned| zoned.utc.localtime("+02:00") }.to_json }).to start_with '"2021-07-01T02:02:03.456'
    end

    it "obeys an app's own as_json, and still escapes natively" do
      in_own_process do
        ActiveSupport::TimeWithZone.prepend(Module.new { def as_json(*) = "<#{super}" })
        expect(escaped { [in_zone("Tokyo")].to_json }).to eq '["\u003c2021-07-01T09:02:03.456+09:00"]'
      end
    end
  end

  describe "under render json:" do
    def rendering(&) = action_scene({}, env: {"HTTP_X_REQUESTED_WITH" => "XMLHttpRequest"}, &)

    it "escapes HTML before Rails 8.1, and always for a callback" do
      expect(rendering { render json: {a: "<"}, status: 201 }).to match_stock.with_body(before_8_1 ? '{"a":"\u003c"}' : '{"a":"<"}').skipping(JsonLanes::JSON_GEM)
      expect(rendering { render json: {a: "<"}, callback: "f" }).to match_stock.with_body('/**/f({"a":"\u003c"})').skipping(JsonLanes::JSON_GEM)
    end

    it "hands its other options on" do
      expect(rendering { render json: Article.order(:id).limit(2), only: :id }).to match_stock.with_body('[{"id":1},{"id":2}]').skipping(JsonLanes::JSON_GEM)
    end

    it "gives as_json the options that this Rails gives it" do
      echo = Class.new { def as_json(options = nil) = {status: options&.key?(:status), mine: options[:mine]} }
      expect(rendering { render json: echo.new, status: 201, mine: 1 })
        .to match_stock.with_body(%({"status":#{JsonLanes::RAILS < "8.0"},"mine":1})).skipping(JsonLanes::JSON_GEM)
    end

    it "sends a string as it is" do
      expect(rendering { render json: "<" }).to match_stock.with_body("<").on_stock_rails
    end
  end
end
