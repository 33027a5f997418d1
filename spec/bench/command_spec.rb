# frozen_string_literal: true

require "json"
require_relative "../compare/two_faced_app"

RSpec.describe "roundhouse bench" do
  def self.bench(*argv, **) = TwoFacedApp.run("bench", "--warmup", "2", "--rounds", "2", *argv, **)

  context "when the lanes agree" do
    before(:context) do
      @run = self.class.bench("--format", "json", "--sign-in", "in.rb", "/busy", "/members", files: {"in.rb" => <<~RUBY})
        raise "the log level is not info" unless Rails.logger.level == Logger::INFO
        submit_form "/login", name: "Ada"
        headers["X-Token"] = "secret"
      RUBY
    end

    let(:estimate) { {value: be_positive, spread: be >= 0} }
    let(:both_lanes) { {stock: estimate, lowered: estimate} }

    it "reports CPU time, objects and memory for the signed-in pages" do
      expect(@run).to have_attributes(code: 0, err: "")
      expect(JSON.parse(@run.out, symbolize_names: true)).to match a_hash_including(
        rounds: 2, lowered_lane: "linked templates, urls", ruby: RUBY_VERSION, speedup: estimate, memory_mb: both_lanes,
        pages: %w[/busy /members].map { |path| {path:, status: 200, cpu_ms: both_lanes, objects: both_lanes, speedup: estimate} }
      )
    end

    it "changes no data, delivers nothing and leaves no file" do
      expect(@run).to have_attributes(notes: ["seeded"], escaped: [], leftovers: [], log: satisfy { !_1.include?("Started") })
    end
  end

  it "times writes, with a new number in each" do
    run = self.class.bench("--format", "json", "--writes", "writes.rb", files: {"writes.rb" => <<~RUBY})
      names = []
      ActiveSupport::Notifications.subscribe("start_processing.action_controller") { |event| names << event.payload[:params]["name"] }
      request("Sign in") { submit_form "/login", name: "Ada {n}" }
      job("Note") { |n| Note.create!(text: n) && (n < 3 || names.include?("Ada 2") || raise("no number was filled in")) }
    RUBY
    expect(run).to have_attributes(code: 0, notes: ["seeded"])
    expect(JSON.parse(run.out)["pages"].map { |page| page.values_at("path", "status") }).to eq [["Sign in", 302], ["Note", 200]]
  end

  it "names the line of a write that fails" do
    run = self.class.bench("--writes", "writes.rb", files: {"writes.rb" => %(job "Bad" do\n  Nothing.create!\nend\n)})
    expect(run).to have_attributes(code: 2, err: match(/list of writes failed at \S*writes.rb:2.\nNameError/))
  end

  it "gives no ratio when the lanes differ" do
    expect(self.class.bench("/differs/sql")).to have_attributes(code: 1, out: "", err: include("the SQL differs", "were not timed"))
  end

  it "does not time an error page" do
    expect(self.class.bench("/members")).to have_attributes(code: 2, out: "", err: include("GET /members answers 401"))
  end
end
