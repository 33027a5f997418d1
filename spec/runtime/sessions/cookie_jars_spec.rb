# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "encrypted cookies" do
  include CallLanes

  let(:building) { /MessageEncryptor#initialize/ }
  let(:rotations) { ActiveSupport::Messages::RotationConfiguration.new }

  def generator(secret) = ActiveSupport::CachingKeyGenerator.new(ActiveSupport::KeyGenerator.new(secret, iterations: 2))

  def jar(cookies = {}, **settings)
    env = Rails.application.env_config.merge({"action_dispatch.cookies_rotations" => rotations}, settings.transform_keys { |name| "action_dispatch.#{name}" })
    ActionDispatch::Cookies::CookieJar.build(ActionDispatch::Request.new(env), cookies)
  end

  def write(name = "user", value: "ada", expires: nil, **) = jar(**).tap { |cookies| cookies.encrypted[name] = {value:, expires:} }[name]

  def read(text, **) = jar({"user" => text}, **).encrypted["user"]

  it "are read by either lane, whichever wrote them, under each cipher" do
    [{}, {use_authenticated_cookie_encryption: false}, {encrypted_cookie_cipher: "aes-128-gcm"}].each do |settings|
      texts = [Roundhouse.stock { write(**settings) }, write(**settings), write(**settings)]
      expect(lowered(skipping: building) { texts.map { |text| read(text, **settings) } }).to eq %w[ada ada ada]
      expect(texts.uniq.size).to eq 3
    end
  end

  it "refuses one that is altered, expired or made for another name" do
    texts = [write.sub(/\A./) { |first| (first == "A") ? "B" : "A" }, write.chop, "", write(expires: 1.minute.ago), write("other")]
    expect(lowered(skipping: building) { texts.map { |text| read(text) } }).to all(be_nil)
  end

  it "never reads one tenant's cookie with another's key or salt" do
    tenants = [{key_generator: generator("a")}, {key_generator: generator("b")}, {}, {authenticated_encrypted_cookie_salt: "other"}]
    texts = tenants.map { |settings| write(**settings) }
    readings = kept { tenants.map { |settings| texts.map { |text| read(text, **settings) } } }
    expect(readings).to eq(Array.new(4) { |index| Array.new(4) { |other| "ada" if index == other } })
  end

  it "accepts an old key for exactly as long as it is among the rotations" do
    old = generator("old")
    text = write(key_generator: old)
    expect(read(text)).to be_nil

    rotations.rotate(:encrypted, old.generate_key(jar.request.authenticated_encrypted_cookie_salt, 32))
    expect(lowered(skipping: building) { read(text) }).to eq "ada"

    rotations.encrypted.clear
    expect(lowered(skipping: building) { read(text) }).to be_nil
  end

  it "keeps a rotation that is added to one request's encryptor from the next" do
    old = generator("old")
    text = write(key_generator: old)
    2.times { jar.encrypted.instance_variable_get(:@encryptor).rotate(old.generate_key(jar.request.authenticated_encrypted_cookie_salt, 32)) }
    expect(lowered(skipping: building) { read(text) }).to be_nil
  end

  it "asks a generator that keeps no keys each time" do
    secrets = %w[a a b].map { |secret| generator(secret) }
    key_generator = Object.new
    key_generator.define_singleton_method(:generate_key) { |*arguments| secrets.first.generate_key(*arguments) }
    text = write(key_generator:)
    expect(Array.new(2) { secrets.shift && read(text, key_generator:) }).to eq ["ada", nil]
  end
end
