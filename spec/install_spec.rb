# frozen_string_literal: true

require "roundhouse/installation"
require "support/app_copy"

RSpec.describe "rails g roundhouse:install" do
  context "in a new Rails app" do
    before(:context) do
      @app = AppCopy.new(Dir.mktmpdir("new", AppCopy::SCRATCH))
      FileUtils.mkdir(@app.root)
      @app.ruby(Gem.bin_path("railties", "rails"), "new", ".", "--name=fresh", "--skip-bundle", "--skip-asset-pipeline", "--skip-javascript", "--skip-solid", "--skip-kamal")
      @runs = Array.new(2) { [@app.ruby("bin/rails", "generate", "roundhouse:install"), @app.tree(".").slice("Dockerfile", "config/ci.rb", "config/initializers/roundhouse.rb")] }
    end

    def file(name) = File.read(@app.path(name))

    it "puts the toolchain ahead of the gems, and the build between the code and Bootsnap" do
      expect(@runs.first.first).to have_attributes(code: 0)
      expect(file("Dockerfile")).to match(%r{ AS build$.*libclang-dev.*^RUN bundle install.*^COPY \. \.$.*^RUN bundle exec roundhouse build$.*bootsnap precompile [^\n]*app/}m)
    end

    it "adds the check to CI, where Rails has one" do
      next expect(@runs.first.first.out).to include("config/ci.rb: not found; run `bundle exec roundhouse check` in CI") unless File.exist?(@app.path("config/ci.rb"))

      expect(file("config/ci.rb")).to end_with(%(  step "Roundhouse", "bundle exec roundhouse check"\nend\n))
    end

    it "changes nothing the second time" do
      expect(@runs.last).to match [have_attributes(code: 0, out: include("identical  Dockerfile")), @runs.first.last]
      expect(%w[.gitignore .dockerignore].map { |name| file(name).scan("/.roundhouse/").size }).to eq [1, 1]
    end

    it "leaves a Dockerfile whose steps give an app that boots lowered" do
      image = @app.copy
      FileUtils.rm_f(image.path("config/master.key")) # As .dockerignore does.
      steps = file("Dockerfile")[/^COPY \. \.$.*?^FROM /m].gsub("\\\n", "").scan(/^RUN (.*)/).flatten
      expect(steps).to include(/roundhouse build/, /bootsnap precompile/)
      steps = steps.grep_v(/bootsnap/) if ENV["ROUNDHOUSE_GEMS"] == "debian" # Debian leaves its command out.
      environment = AppCopy::CLEAN_ENV.merge("RAILS_ENV" => "production")
      outputs = steps.map { |step| Open3.capture2e(environment, "sh", "-c", step, chdir: image.root) }
      expect(outputs).to all(match([anything, be_success]))

      FileUtils.rm_f(image.path("config/credentials.yml.enc"))
      expect(image.boot(%(visit("https://example.com/up"))).value).to include(status: 200, linked: include("router"), unlinked: {})
    end
  end

  context "in files that people have edited" do
    def steps(files, **) = Dir.mktmpdir do |root|
      files.each { |name, text| File.binwrite(File.join(root, name), text) }
      Roundhouse::Installation.new(root, **).steps.to_h { |step| [step.path, step] }
    end

    it "keeps their line endings and bytes" do
      edited = steps({"Dockerfile" => "\uFEFFFROM ruby # caf\xE9\r\nCOPY --chown=app . /app\r\nCMD run\r\n", ".gitignore" => "log"}, precompiled: true)
      expect(edited["Dockerfile"].text).to eq "\uFEFFFROM ruby # caf\xE9\r\nCOPY --chown=app . /app\r\n#{Roundhouse::Installation::BUILD.gsub("\n", "\r\n")}CMD run\r\n".b
      expect(edited[".gitignore"].text.lines(chomp: true)).to start_with("log").and end_with("/.roundhouse/")
    end

    it "says what to add to a Dockerfile that it cannot follow" do
      expect(steps({"Dockerfile" => "FROM ruby\nADD app.tar /\n"})["Dockerfile"]).to have_attributes(text: nil, note: include("RUN bundle exec roundhouse build"))
    end
  end
end
