# frozen_string_literal: true

require "support/app_copy"

RSpec.describe "roundhouse profile" do
  def profile(app, *argv) = app.roundhouse("profile", "--warmup", "3", "--seconds", "0.5", *argv, env: {"SECRET_KEY_BASE" => AppCopy::SECRET})

  context "with StackProf in the bundle" do
    before(:context) do
      skip "StackProf is not installed" unless Gem.loaded_specs.key?("stackprof")

      @app = AppCopy.fresh("app/views/probes/show.html.erb" => <<~ERB)
        <% 30_000.times { |n| n * n } %>
        <% 300.times do %><%= word_wrap("a b " * 20, line_width: 30) %><%= simple_format("a", {}, sanitize: false) %><% end %>
        <% 1_000.times do %><%= tag.b("a", class: "c") %><% end %>
      ERB
      @app.build
      @run = profile(@app, "--flame-graph", "flame.html", "/probe")
    end

    it "divides the time among the app, and Rails' stock and lowered layers" do
      expect(@run).to have_attributes(code: 0, err: "", out: match(/ms  \/probe$/).and(include("%  The app", "%  Stock: view helpers", "%  Lowered: ")))
      expect(@run.out[/Where the time goes.*?\n\n/m].scan(/[\d.]+(?=%)/).sum(&:to_f)).to be_between(95, 101)
    end

    it "ranks the kept sites apart from other lines" do
      kept, others = @run.out.split("\n\n").values_at(2, 3)
      expect(kept.lines[1]).to match(%r{%  app/views/probes/show.html.erb:2  word_wrap.*\[no-pass\]$})
      expect(others).not_to include "show.html.erb:2"
    end

    it "writes a flame graph" do
      expect(File.read(@app.path("flame.html"))).to include("<html", "simple_format")
    end

    it "profiles stock Rails when asked" do
      expect(profile(@app, "--stock", "/probe")).to have_attributes(code: 0, out: include("%  Stock: view helpers").and(satisfy { !_1.include?("Lowered") }))
    end
  end

  it "says which gem it needs" do
    app = AppCopy.built.copy.write("hide/stackprof.rb" => %(module StackProf; VERSION = "0.2.1"; end)).configure(%($LOAD_PATH.unshift(Rails.root.join("hide").to_s)))
    expect(profile(app, "/probe")).to have_attributes(code: 2, err: include(%(Add this to the Gemfile: gem "stackprof", ">= 0.2.26")))
  end

  it "refuses a bad time or folder before it boots anything" do
    runs = [%w[--seconds 0], %w[--flame-graph /no/such/a.html]].map { |argv| profile(AppCopy.built, *argv) }
    expect(runs).to match [have_attributes(code: 2, err: /--seconds must be/), have_attributes(code: 2, err: %r{cannot be written in /no/such})]
  end
end
