# frozen_string_literal: true

require "support/app_copy"

RSpec.describe "ROUNDHOUSE_VERIFY" do
  # Each lambda makes one fast path wrong. The page is then served twice.
  script = <<~RUBY
    native = Roundhouse::Native
    wrap = ->(target, name, &change) { target.prepend(Module.new { define_method(name) { |*arguments| super(*arguments)&.then(&change) } }) }
    {
      none: -> {},
      site: -> { wrap.call(native::Markup, :fill) { |html| html.include?("Home") ? "wrong".html_safe : html } },
      safety: -> { wrap.call(native::Markup, :fill) { |html| html.include?("Home") ? html.to_str : html } },
      definition: -> { wrap.call(native::RouteFormat, :expand) { |path| path + "/wrong" } }
    }.transform_values do |sabotage|
      forked do
        reports = []
        Rails.error.subscribe(Class.new { define_method(:report) { |error, **details| reports << [error.class.name, error.message, details[:source]] } }.new)
        events = []
        ActiveSupport::Notifications.subscribe("unlink.roundhouse") { |event| events << event.payload }
        sabotage.call
        srand(1)
        {first: visit, second: visit, reports:, events:, random: rand}
      end
    end
  RUBY

  context "at 1" do
    before(:context) { @boot = AppCopy.built.boot(script, env: {"ROUNDHOUSE_VERIFY" => "1"}) }

    it "leaves paths that are right linked, and the app's random numbers alone" do
      expect(@boot.value[:none]).to include(second: include(body: AppCopy::PAGE, folded: AppCopy::FOLDED, unlinked: {}), reports: [], random: Random.new(1).rand)
    end

    {site: "links", safety: "links", definition: "urls"}.each do |fault, path|
      it "serves Rails' answer in place of a wrong #{fault}, unlinks its path, and reports it once" do
        expect(@boot.value[fault]).to include(
          first: include(body: AppCopy::PAGE),
          second: include(body: AppCopy::PAGE, unlinked: {path.to_sym => "it gave a different result from Rails"}),
          reports: [["Roundhouse::VerificationError", start_with("#{path} gave a different result from Rails"), "roundhouse"]],
          events: [{path:, cause: "it gave a different result from Rails"}]
        )
        expect(@boot.log).to include(start_with("roundhouse: #{path} gave a different result"))
      end
    end
  end

  it "checks the share of results that it is asked to" do
    require "roundhouse/linker"
    verifier = Roundhouse::Linker::Verifier.new(0.1) {}
    expect(2_000_000.times.count { verifier.due? }).to be_within(30_000).of(200_000)
  end

  it "checks no more than its share of results" do
    boot = AppCopy.built.boot(script, env: {"ROUNDHOUSE_VERIFY" => "1e-15"})
    expect(boot.value.values_at(:site, :definition)).to all include(second: include(body: include("wrong"), unlinked: {}), reports: [])
  end
end
