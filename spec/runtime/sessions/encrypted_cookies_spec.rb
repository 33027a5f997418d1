# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "encrypted cookies, from the jar to the cipher" do
  include RequestLanes

  let(:random) { Random.new(5) }
  let(:parsing) { ActiveSupport::MessageEncryptor.instance_method(:decrypt_and_verify) }
  let(:raw) { Module.new { %i[load dump].each { |name| define_singleton_method(name, &:itself) } } }

  def jar(cookies = {}, **settings)
    env = Rails.application.env_config.merge({"action_dispatch.cookies_serializer" => :json}, settings.transform_keys { |name| "action_dispatch.#{name}" })
    ActionDispatch::Cookies::CookieJar.build(ActionDispatch::Request.new(env), cookies)
  end

  def write(value, name = "user", options: {}, **) = jar(**).tap { |cookies| cookies.encrypted[name] = {value:, **options} }[name]

  # With what reading did to the jar, since Rails writes a cookie of an older format anew.
  def read(text, **) = jar({"user" => text}, **).then { |cookies| [sketch(cookies.encrypted[:user]), cookies["user"] == text] }

  it "are read as Rails reads them, whatever they hold" do
    samples = ['{"a":[1,-20,null,true,false,{}],"é":"\u0026\n\"\ud83d\ude00","b":[]}', '"text"', "9007199254740993", '{"a":1,"b":"x"}']
    pieces = ["", " ", ",", "0", "-", ".5", "e1", "\\", '\ud83d', '"', "\n", "\xFF", "}", "/**/", "9" * 20]
    mangled = Array.new(40) { samples.sample(random:).b.tap { |json| json[random.rand(json.size + 1), random.rand(2)] = pieces.sample(random:).b } }
    odd = ["null", "false", "", "-0", "01", "[1,]", '{"a":1,"a":2}', "#{"[" * 101}#{"]" * 101}", Marshal.dump("a")]
    texts = (samples + odd + mangled).map { |json| write(json, cookies_serializer: raw) }
    expect(silence_warnings { expect_same_outcomes(texts, slow: parsing) { |text| read(text) } }).to be > 0.1
  end

  it "are refused when altered, expired, or made for another name or key" do
    other = ActiveSupport::CachingKeyGenerator.new(ActiveSupport::KeyGenerator.new("other", iterations: 2))
    good = write({"a" => 1}, options: {expires: 1.hour})
    expect(lowered(skipping: /SerializedCookieJars#parse/) { read(good) }.first).to eq sketch({"a" => 1})
    texts = [good.swapcase, good.chop, good.sub("--", "-"), "", write(1, options: {expires: 1.minute.ago}), write(1, "super.user"), write(1, key_generator: other)]
    expect(kept { texts.map { |text| read(text).first } }).to all(be_nil)
  end

  it "have their expiry held against the clock as often as in Rails" do
    texts = [1.hour.from_now, 1.hour.ago].map { |expires| write(1, options: {expires:}) }
    encryptor, now, readings = jar.encrypted.instance_variable_get(:@encryptor), Time.now, 0
    allow(Time).to receive(:now) do
      # Ruby 3.3's parser asks for the year, and has no use for it in UTC.
      readings += 1 unless caller_locations.any? { |frame| frame.base_label == "zone_offset" }
      now.dup
    end
    opening = ->(text) { encryptor.decrypt_and_verify(text, purpose: "cookie.user", on_rotation: nil) }
    counts = kept { [method(:read), opening].product(texts).map { |reader, text| (readings = 0).then { reader.call(text) }.then { readings } } }
    expect(counts).to eq [1, 2, 1, 1]
  end

  it "follow the app's serializer and settings" do
    texts = [write({"at" => "2025-01-01"}), write("a", cookies_serializer: :marshal), write("a", use_cookies_with_metadata: false)]
    kept { [:json, :hybrid, :marshal, nil].product(texts).map { |cookies_serializer, text| read(text, cookies_serializer:) } }
    allow(ActiveSupport).to receive(:parse_json_times).and_return(true)
    expect(kept { read(texts.first) }.first.last).to match [[anything, "Date"]]
  end

  it "are loaded once by the app's own serializer, which may fail" do
    loads = []
    own = Module.new { define_singleton_method(:load) { |text| Integer(loads.push(text).last) } }
    texts = %w[1 x].map { |text| write(text, cookies_serializer: raw) }
    results = lowered(skipping: /SerializedCookieJars#parse/) { [loads.clear && read(texts.first, cookies_serializer: own), loads.dup] }
    expect(results).to eq [[1, true], ["1"]]
    expect(kept { [loads.clear && read(texts.last, cookies_serializer: own), loads.dup] }).to eq [[nil, true], ["x"]]
  end

  it "are written to Rails' own bytes, with its options" do
    options = [{}, {path: "/a", same_site: :none}, {path: "/", same_site: nil, domain: [".example.org"]}, {"expires" => 1.day}, {value: "a" * 4096}]
    cases = ["user", :user, "é", "a b"].product(options, [{}, {use_cookies_with_metadata: false}, {cookies_serializer: :marshal}])
    share = expect_same_outcomes(cases, slow: ActiveSupport::MessageEncryptor.instance_method(:encrypt_and_sign)) do |name, given, settings|
      cookies = jar({}, **settings).tap { |made| made.request.env["HTTP_HOST"] = "example.org" }
      pinned { cookies.encrypted[name] = {value: {a: 1}, **given} }
      cookies.instance_variable_get(:@set_cookies)
    end
    expect(share).to be > 0.2
  end

  it "go through an override of any step" do
    text = write("a")
    {parse: ->(*, **) { "mine" }, serializer: -> { Marshal }}.each do |name, body|
      stamped = Class.new(ActionDispatch::Cookies::EncryptedKeyRotatingCookieJar) { define_method(name, &body) }
      expect(kept { stamped.new(jar({"user" => text}))["user"] }).not_to eq "a"
    end
    cookies = jar({"user" => text}).encrypted
    cookies.instance_variable_get(:@encryptor).define_singleton_method(:decrypt_and_verify) { |*, **| '"mine"' }
    expect(cookies["user"]).to eq "mine"
  end
end
