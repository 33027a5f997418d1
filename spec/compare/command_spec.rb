# frozen_string_literal: true

require_relative "two_faced_app"

# Each run boots two or three processes, so the examples of a group share one.
RSpec.describe "roundhouse compare" do
  def line_for(path)
    @run.out.lines(chomp: true).find { _1.match?(/\A\w+ +\S+  [A-Z]+ #{Regexp.escape(path)}( |\z)/) }&.squeeze(" ")
  end

  context "when the lanes agree" do
    before(:context) do
      @run = TwoFacedApp.run("compare", "--sign-in", "sign_in.rb", "/", "/busy", "/members", "/crash", "/missing", "/differs/events", "/stream", files: {
        "sign_in.rb" => <<~RUBY
          submit_form "/login", name: "Ada"
          raise "not signed in" unless response.status == 302 && Note.count == 1
          headers["X-Token"] = "secret"
        RUBY
      })
    end

    it "exits with 0 and counts the pages" do
      expect(@run).to have_attributes(code: 0, err: "", out: end_with("Lowered lane: linked templates, urls\n13 pages compared: 13 identical.\n"))
    end

    it "pins the clock and the random source, and masks durations and its own log lines" do
      expect(line_for("/busy")).to eq "same 200 GET /busy"
    end

    it "signs in, and compares the script's requests too" do
      expect([line_for("/session"), line_for("/members")]).to eq ["same 302 POST /session", "same 200 GET /members"]
    end

    it "waits for a streaming action's thread" do
      expect(line_for("/stream")).to eq "same 200 GET /stream"
    end

    it "compares error pages" do
      expect([line_for("/crash"), line_for("/missing")]).to eq ["same 500 GET /crash", "same 404 GET /missing"]
    end

    it "follows same-host GET links and redirects, once each" do
      expect(@run.out.scan(%r{GET (/(?:same|moved|logout)\S*)}).flatten).to eq %w[/same/1 /moved /same/2 /same/3]
    end

    it "leaves events alone unless asked" do
      expect(line_for("/differs/events")).to start_with "same"
    end

    it "changes no data, delivers nothing and leaves no file" do
      expect(@run).to have_attributes(notes: ["seeded"], escaped: [], leftovers: [], log: satisfy { !_1.include?("Started") })
    end
  end

  context "with forms and writes" do
    before(:context) do
      @run = TwoFacedApp.run("compare", "--no-crawl", "--forms", "--writes", "writes.rb", "/login", files: {"writes.rb" => <<~RUBY})
        job("same") { |n| Note.create!(text: n) }
        job("other") { Note.create!(text: LANE) }
      RUBY
    end

    it "submits each form emptied and filled in, and follows it" do
      expect(@run.out.scan(%r{^same +\d+ +(POST /session|GET /members)}).flatten).to eq ["POST /session", "GET /members"] * 2
    end

    it "compares what a job does, and changes no data" do
      expect([line_for("same"), line_for("other")]).to match ["same 200 JOB same", /DIFFERENT 200 JOB other \(sql/]
      expect(@run).to have_attributes(code: 1, notes: ["seeded"])
    end
  end

  context "when the lanes differ" do
    cases = {
      "body" => "body, headers", "status" => "status, log", "headers" => "headers", "sql" => "sql", "log" => "log", "cache" => "cache",
      "mail" => "mail, log", "jobs" => "jobs", "broadcasts" => "broadcasts", "message" => "exceptions", "frames" => "exceptions",
      "repeat" => "log"
    }

    before(:context) do
      @run = TwoFacedApp.run("compare", "--no-crawl", "/", *cases.keys.map { "/differs/#{_1}" }, "/unstable", "/unstable_and_different")
    end

    cases.each do |name, aspects|
      it "catches a difference in the #{name}" do
        expect(line_for("/differs/#{name}")).to eq "DIFFERENT 200 GET /differs/#{name} (#{aspects})"
      end
    end

    it "exits with 1 and shows the first difference" do
      expect(@run).to have_attributes(code: 1, out: include(<<~TEXT))
        GET /differs/body: the body differs at line 2.
                  | café
            stock | in the stock lane
          lowered | in the lowered lane
                  |        ^
      TEXT
    end

    it "says when a page differs between two stock runs" do
      expect(line_for("/unstable")).to eq "UNSTABLE 200 GET /unstable (body, headers)"
      expect(@run.out).to include "GET /unstable differs between two stock runs"
    end

    it "still finds a difference in the steady lines of an unstable page" do
      expect(line_for("/unstable_and_different")).to start_with "DIFFERENT"
    end

    it "follows no link under --no-crawl" do
      expect(@run.out).to end_with "15 pages compared: 1 identical, 13 different, 1 unstable.\n"
    end
  end

  context "with --events and --limit" do
    before(:context) { @run = TwoFacedApp.run("compare", "--events", "--limit", "1", "/", "/busy", "/differs/events") }

    it "compares payloads" do
      expect([line_for("/busy"), line_for("/differs/events")]).to eq ["same 200 GET /busy", "DIFFERENT 200 GET /differs/events (events)"]
    end

    it "stops at the limit" do
      expect(@run.out).to include "4 pages compared"
    end
  end

  it "counts a sign-in that fails only when lowered as a difference" do
    run = TwoFacedApp.run("compare", "--sign-in", "in.rb", "/same/1", files: {"in.rb" => "raise 'locked out' if LANE == 'lowered'"})
    expect(run).to have_attributes(code: 1, out: include("the request differs", "(not made) the sign-in script failed"))
  end

  describe "failing with 2" do
    def fail_with(*phrases) = have_attributes(code: 2, out: "", err: include(*phrases), leftovers: [])

    it "when nothing is linked" do
      expect(TwoFacedApp.run("compare", env: {"TWO_FACED" => "unlinked"})).to fail_with("nothing is linked", "there is no tree")
    end

    it "when a request unlinks everything" do
      expect(TwoFacedApp.run("compare", "/unlink")).to fail_with("nothing is linked")
    end

    it "when the app does not boot" do
      expect(TwoFacedApp.run("compare", env: {"TWO_FACED" => "no_boot"})).to fail_with("did not boot", "no stock boot today", "config/application.rb:")
    end

    it "when a lane's process dies" do
      expect(TwoFacedApp.run("compare", "/die")).to fail_with("the lowered lane's process ended early (SIGKILL")
    end

    it "when every request fails, as without a database" do
      run = TwoFacedApp.run("compare", "/busy", files: {"data.sqlite3" => nil})
      expect(run).to fail_with("every request failed", "data.sqlite3 does not exist").and have_attributes(notes: nil)
    end

    it "when the sign-in script fails" do
      run = TwoFacedApp.run("compare", "--sign-in", "in.rb", files: {"in.rb" => "get '/'\nsubmit_form '/login', email: 'a'"})
      expect(run).to fail_with("in.rb:2", %(/login (status 200) has no form with the fields ["email"]))
    end
  end
end
