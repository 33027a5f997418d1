# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "the Content-Security-Policy header" do
  include RequestLanes

  let(:policy) { ActionDispatch::ContentSecurityPolicy.new { |rules| rules.script_src :self, +"https://a.test" } }

  it "is built once for a policy, and has each response's own nonce" do
    settings = {"action_dispatch.content_security_policy" => policy, "action_dispatch.content_security_policy_nonce_generator" => ->(request) { request.path.delete("/") }}
    app = stack(->(_) { [200, {}, []] })
    pages = %w[/one /two].map { |path| same_exchange(app, path, skipping: [/#build_directives/], **settings) }
    expect(pages.map { |page| header(page, "content-security-policy") }).to eq(%w[one two].map { |nonce| "script-src 'self' https://a.test 'nonce-#{nonce}'" })
  end

  it "follows a policy that is changed, in place too" do
    expect(policy.build).to eq "script-src 'self' https://a.test"
    policy.directives["script-src"].last.sub!("a.", "b.")
    policy.sandbox
    expect(policy.build).to eq "script-src 'self' https://b.test; sandbox"
  end

  it "is not kept for what a policy became while it was built" do
    policy.script_src "https://before.test"
    change = TracePoint.new(:return) { policy.script_src "https://after.test" }
    change.enable(target: policy.method(:build_directives)) { policy.build }
    expect([policy.build, Roundhouse.stock { policy.build }]).to all eq "script-src https://after.test"
  end

  it "is Rails' for a policy that is too long to keep" do
    policy.script_src(*Array.new(200) { |number| "https://#{number}.test" })
    expect(kept { policy.build(nil, "n") }).to end_with "https://199.test 'nonce-n'"
  end

  it "asks a proc once for each response" do
    count = 0
    policy.script_src -> { "https://#{count += 1}.test" }
    expect(Array.new(2) { policy.build(self, "n") }).to eq([1, 2].map { |number| "script-src https://#{number}.test 'nonce-n'" })
  end

  it "is Rails' for any policy and nonce, and refuses what Rails refuses" do
    random = Random.new(1)
    sources = [:self, :none, :https, "https://a.test", "sha256-abc", "", "é.test", "a b", "a;b", "a\n", -> { :data }]
    cases = Array.new(300) do
      rules = %i[default_src script_src style_src sandbox plugin_types].sample(random.rand(0..3), random:).to_h { |name| [name, sources.sample(random.rand(0..2), random:)] }
      [rules, [nil, "abc", "a\nb", "", "é", "b".b, false, 1].sample(random:), [nil, [], %w[default-src], Set["style-src"]].sample(random:)]
    end
    share = expect_same_outcomes(cases, slow: policy.class.instance_method(:build_directives)) do |rules, nonce, directives|
      policy.class.new { |made| rules.each { |name, list| made.public_send(name, *list) } }.build(self, nonce, directives)
    end
    expect(share).to be > 0.2
  end
end
