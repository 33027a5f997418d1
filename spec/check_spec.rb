# frozen_string_literal: true

require "support/app_copy"

RSpec.describe "roundhouse check" do
  it "finds a fresh tree current, and writes nothing to it" do
    before = AppCopy.built.tree
    expect(AppCopy.built.roundhouse("check")).to have_attributes(code: 0, err: "", out: match(/^  links +[1-9]/).and(end_with("The lowered tree is current.\n")))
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
        "Kept on stock Rails:\n  overridden: ", "more (--all lists them)", "links is left to Rails: #{overridden}",
        "buttons is left to Rails: switched off by config.roundhouse.buttons", "app/views/probes/a,b.html.erb:2: does not parse"
      ))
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

  it "refuses an unknown format" do
    expect(AppCopy.built.roundhouse("check", "--format", "xml")).to have_attributes(code: 2, err: include("invalid argument: --format xml"))
  end
end
