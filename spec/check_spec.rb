# frozen_string_literal: true

require "support/app_copy"

RSpec.describe "roundhouse check" do
  it "finds a fresh tree current, and writes nothing to it" do
    before = AppCopy.built.tree
    expect(AppCopy.built.roundhouse("check")).to have_attributes(code: 0, err: "", out: match(/\A[\d.]+% of \d+ sites are lowered:.* links +100% of [1-9]/m).and(end_with("The lowered tree is current.\n")))
    expect(AppCopy.built.tree).to eq before
  end

  it "says that there is no tree, which is no finding" do
    run = AppCopy.built.roundhouse("check", env: {"ROUNDHOUSE_DIR" => "absent"})
    expect(run).to have_attributes(code: 0, out: end_with("There is no lowered tree yet.\n"))
  end

  it "finds the tree out of date once a template is added" do
    run = AppCopy.built.copy.write("app/views/probes/more.html.erb" => "more").roundhouse("check")
    expect(run).to have_attributes(code: 1, out: include("out of date (the app changed after the build). To rebuild"))
  end

  context "in an app with patches, settings and a broken template" do
    before(:context) do
      @app = AppCopy.built.copy.write("app/views/probes/a,b.html.erb" => "\n<%= ) %>\n").configure(<<~RUBY)
        puts "An initializer's chatter"
        config.roundhouse.buttons = false
        config.roundhouse.exclude = ["app/views/comments", "shelf:app/helpers"]
        ActiveSupport.on_load(:action_view) { ActionView::Helpers::UrlHelper.define_method(:link_to) { |*| } }
      RUBY
    end

    let(:overridden) { "ActionView::Helpers::UrlHelper#link_to is overridden at config/initializers/settings.rb:5" }

    it "says what is kept and why" do
      expect(@app.roundhouse("check")).to have_attributes(code: 1, out: include(
        "Kept on stock Rails (--code CODE lists them):\n", "  overridden: ", "links is left to Rails: #{overridden}",
        "buttons is left to Rails: switched off by config.roundhouse.buttons", "app/views/probes/a,b.html.erb:2: does not parse"
      ))
    end

    it "shows each site of one code, with its place, its source and what would let it lower" do
      expect(@app.roundhouse("check", "--code", "overridden").out).to include(<<~TEXT.gsub(/^/, "  ").chomp)
        app/views/probes/show.html.erb:1:5: #{overridden} [overridden]
          | #{File.foreach(@app.path("app/views/probes/show.html.erb")).first.strip}
          help: have the override call super
      TEXT
    end

    it "prints nothing but JSON, without the excluded files" do
      run = @app.roundhouse("check", "--format", "json", "--all")
      report = JSON.parse(run.out, symbolize_names: true)
      expect(run).to have_attributes(code: 1, err: include("chatter"))
      expect(report).to include(
        tree: include(state: "stale"), passes: include(links: include(folded: 0)), errors: [include(file: "app/views/probes/a,b.html.erb", line: 2)],
        sites: include(include(file: "shelf:app/views/shelf/_item.html.erb", line: 1, tier: "kept", reason: {code: "overridden", message: overridden}))
      )
      expect(report[:sites].map { |site| site[:file] }.grep(%r{views/comments/|shelf:app/helpers})).to be_empty
    end

    it "prints annotations for GitHub" do
      lines = @app.roundhouse("check", "--format", "github").out.lines(chomp: true)
      expect(lines).to all(start_with("::")).and include(
        start_with("::error file=app/views/probes/a%2Cb.html.erb,line=2::"), "::notice file=app/views/probes/show.html.erb,line=1::#{overridden}"
      )
    end
  end

  it "fails under --min-lowered" do
    expect(%w[50 100].map { |least| AppCopy.built.roundhouse("check", "--min-lowered", least) }).to match [
      have_attributes(code: 0), have_attributes(code: 1, out: include("which is under 100.0%"))
    ]
  end

  it "fails when a fast path in the baseline no longer links, and names the gem" do
    app = AppCopy.built.copy
    expect(app.roundhouse("check", "--write-baseline").code).to eq 0
    app.edit("../shelf/lib/shelf.rb") { |ruby| "#{ruby}\nRack::MethodOverride.define_method(:call) { |env| @app.call(env) }" }
    expect(app.roundhouse("check")).to have_attributes(code: 1, out: include("method_override is in the baseline, and no longer links: Rack::MethodOverride#call is overridden at shelf:lib/shelf.rb"))
  end

  it "has an entry in the docs for every code" do
    require "roundhouse/audit/codes"
    require "roundhouse/audit/questions"
    audit, docs = Roundhouse::Audit, File.read("docs/check.md", encoding: "UTF-8")
    emitted = Dir["ext/compiler/src/**/*.rs"].flat_map { |file| File.read(file, encoding: "UTF-8").scan(/(?:Reason::new|beyond)\(\s*"([a-z-]+)"/) }.flatten
    expect(emitted.uniq - audit::Codes::KEPT.keys).to be_empty
    expect([audit::Codes::KEPT, audit::Codes::MISTAKES, audit::Questions::ALL].flat_map(&:keys).reject { |code| docs.include?("`#{code}`") }).to be_empty
  end

  it "refuses an unknown format, code or percentage" do
    expect([%w[--code nonsense], %w[--min-lowered 101]].map { |options| AppCopy.built.roundhouse("check", *options).code }).to eq [2, 2]
    expect(AppCopy.built.roundhouse("check", "--format", "xml")).to have_attributes(code: 2, err: include("invalid argument: --format xml"))
  end
end
