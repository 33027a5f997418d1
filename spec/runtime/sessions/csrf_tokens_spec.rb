# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "forgery tokens" do
  include CallLanes

  let(:openssl) { /#digest\z/ }

  def controller(path = "/articles", method: "POST", secret: "A" * 43)
    ApplicationController.new.tap do |controller|
      env = Rack::MockRequest.env_for(path, :method => method, "rack.session" => ActionController::TestSession.new(_csrf_token: secret))
      controller.set_request!(ActionDispatch::Request.new(env))
    end
  end

  def token(**form_options) = controller.__send__(:form_authenticity_token, form_options:)

  def accepts?(token, ...) = controller(...).__send__(:valid_authenticity_token?, nil, token)

  it "are written as Rails writes them" do
    page = scene("<%= csrf_meta_tags %><%= button_to 'Go', '/articles/1/', method: :delete %>")
    expect(page).to match_stock.with_body(/csrf-token.*authenticity_token/m).skipping(/OpenSSL::HMAC\.digest/, /URI\.parse/)
  end

  it "are accepted by either lane, whichever made them" do
    make = -> { [token, token(action: "/articles/", method: "post")] }
    tokens = Roundhouse.stock(&make) + make.call
    expect(lowered(skipping: openssl) { tokens.map { |each| accepts?(each) } }).to all(be true)
    expect(tokens.uniq.size).to eq 4
  end

  it "are refused for another session, path or method, or when altered" do
    form = token(action: "/articles", method: "post")
    altered = form.sub(/\A./) { |first| (first == "A") ? "B" : "A" }
    verdicts = lowered(skipping: openssl) do
      [accepts?(token, secret: "Q" * 43), accepts?(form, "/comments"), accepts?(form, method: "DELETE"), accepts?(altered), accepts?(form.chop), accepts?("")]
    end
    expect(verdicts).to all(be false)
  end

  it "are judged as Rails judges them, in each form that it reads" do
    secret = Base64.urlsafe_decode64("A" * 43)
    forms = [token, token(action: "/articles", method: :post), controller.__send__(:mask_token, secret), "A" * 43, "B" * 86, "é", nil, ["a"]]
    tokens = forms + forms.first(3).flat_map { |each| ["#{each}==", each.tr("-_", "+/"), "#{each}AAAA"] }
    cases = tokens.product(["A" * 43, "#{"A" * 43}=", "AAAA", "?"])
    expect(expect_same_outcomes(cases, slow: controller.method(:unmask_token)) { |each, held| accepts?(each, secret: held) }).to be > 0.3
    expect(lowered(skipping: /#compare_with_global_token/) { forms.first(3).map { |each| accepts?(each) } }).to all(be true)
  end

  it "follow `per_form_csrf_tokens`, and an override of any step" do
    form = token(action: "/articles", method: "post")
    expect(kept { controller.tap { |made| made.config.per_form_csrf_tokens = false }.__send__(:valid_authenticity_token?, nil, form) }).to be false
    stub_const("ApplicationController", Class.new(ApplicationController) { private def real_csrf_token(*) = "r" * 32 })
    expect(kept { [accepts?(form), accepts?(token)] }).to eq [false, true]
  end

  it "sign the path that Rails would, for generated actions" do
    random = Random.new(1)
    pieces = ["/", "/", "a", "B_1", "-", ".", "..", "//", "?x=1", "#top", "%20", " ", "é", ":", "http://example.org", "\n"]
    actions = Array.new(1500) { "#{"/" if random.rand < 0.8}#{Array.new(random.rand(4)) { pieces.sample(random:) }.join}" }
    expect(expect_same_outcomes(actions, slow: URI.method(:parse)) { |action| controller.__send__(:normalize_action_path, action) }).to be > 0.2
  end

  it "use OpenSSL's HMAC for any key and text" do
    random = Random.new(1)
    pairs = Array.new(500) { [random.bytes(random.rand(1..200)), random.bytes(random.rand(200))] }
    expect(pairs.map { |pair| Roundhouse::Native.hmac_sha256(*pair) }).to eq(pairs.map { |pair| OpenSSL::HMAC.digest("SHA256", *pair) })
  end
end
