# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "native cookie handling" do
  include CallLanes

  let(:random) { Random.new(13) }
  let(:encryptor) { ActiveSupport::MessageEncryptor.new("k" * 32, cipher: "aes-256-gcm", serializer: ActiveSupport::MessageEncryptor::NullSerializer) }

  def seal(text, **options)
    allow(OpenSSL::Random).to receive(:random_bytes) { |length| "i".b * length }
    encryptor.encrypt_and_sign(text, **options)
  end

  # One to three bytes are changed, dropped or added.
  def mangle(text)
    random.rand(1..3).times.inject(text.b) do |bytes, _|
      bytes.tap { bytes[random.rand(bytes.size + 1), random.rand(3)] = ["", "=", "--", "%", ";", " ", "A", "+", random.bytes(1)].sample(random:) }
    end.force_encoding([Encoding::UTF_8, Encoding::BINARY].sample(random:))
  end

  it "seals any bytes to Rails' own text" do
    cases = Array.new(200) do
      [random.bytes(random.rand(80)), ["cookie._a-b", "cookie.é", 'a"b', :name, nil, "cookie.a"].sample(random:), [nil, Time.utc(2999)].sample(random:)]
    end
    share = expect_same_outcomes(cases, slow: encryptor.class.instance_method(:encrypt)) do |text, purpose, expires_at|
      sealed = seal(text, purpose:, expires_at:)
      [sealed, encryptor.decrypt_and_verify(sealed, purpose:), encryptor.decrypt_and_verify(sealed, purpose: "cookie.other")]
    end
    expect(share).to be > 0.2
  end

  it "opens no more and no less than Rails, of mangled cookies" do
    sealed = [seal("{}", purpose: "cookie.a"), seal("x" * 40, purpose: "cookie.a", expires_at: Time.utc(2000)), seal('{"_rails":{"message":"x"}}')]
    cases = sealed + Array.new(1500) { mangle(sealed.sample(random:)) }
    expect(expect_same_outcomes(cases, slow: encryptor.class.instance_method(:decrypt)) { |text| encryptor.decrypt_and_verify(text, purpose: "cookie.a") }).to be > 0
  end

  it "parses mangled Cookie headers as Rack does" do
    cases = Array.new(1500) { mangle("a=1; b=x%20y+z;c=%C3%A9; a=2; d=e=f") }
    slow = Rack::Utils.method(:_roundhouse_stock_parse_cookies_header)
    expect(expect_same_outcomes(cases, slow:) { |header| Rack::Utils.parse_cookies_header(header).to_a }).to be > 0.3
  end

  it "decodes mangled forgery tokens as Rails does" do
    controller = ApplicationController.new
    cases = Array.new(1000) { mangle(Base64.urlsafe_encode64(random.bytes(random.rand(70)), padding: random.rand(2) == 0)) }
    slow = controller.method(:_roundhouse_stock_decode_csrf_token)
    expect(expect_same_outcomes(cases, slow:) { |token| controller.__send__(:decode_csrf_token, token) }).to be > 0.03
  end

  it "survives arbitrary input to each native parser" do
    native = Roundhouse::Native
    table = native::RouteTable.new([[[["/", 1]], nil, false, false], [[], 9, true, false]], ["/", ""])
    results = Array.new(3000) do
      text, other = Array.new(2) { [random.bytes(random.rand(50)), mangle("/a--b--c=d;e"), "k" * 32].sample(random:) }
      [native.unseal(other, text, other), native.seal(other, text, text, other, text), native.parse_cookies(text), native.decode_token(text),
        native.unmask_token(text), native.uuid(text, other), native.form_pairs(text, 3), native.ipv4?(text), native.plain_path?(text),
        native.mask_token(text, other), native.form_unescape(text), table.accepting(text), table.prefixed(text)]
    end
    expect(results.map(&:first)).to all(be_nil)
  end
end
