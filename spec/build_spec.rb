# frozen_string_literal: true

require "pty"
require "support/app_copy"

RSpec.describe "roundhouse build" do
  let(:built) { AppCopy.built }

  it "prints the time of each phase and pass, and the number of iterations" do
    expect(AppCopy.built.copy.roundhouse("build", "--timings").out).to match(/^  Booting the app +[\d.]+ ms.*inference took \d+ iterations.*^  infer .*^  links +[\d.]+ ms/m)
  end

  it "ends with the sites of each pass, and shows no progress in a pipe" do
    run = AppCopy.first_build
    expect(run.out).to match(%r{\ALowered \d+ files into \.roundhouse/production\n\n  pass +folded +specialised +kept\n})
    expect(run.out).to match(/^  links +[1-9]\d* +\d+ +0$/).and match(/^  urls +0 +[1-9]\d* +0$/).and match(/^  all +\d+ +\d+ +\d+\n\z/)
    expect(run.err).to eq ""
  end

  it "lowers the templates and helpers of the app and of its engines" do
    expect(built.tree.keys).to include(
      end_with("/lowered/app/views/probes/show.html.erb.rb"), end_with("/lowered/app/helpers/badges_helper.rb"),
      end_with("/lowered/gems/shelf/app/views/shelf/_item.html.erb.rb"), end_with("/lowered/gems/shelf/app/helpers/shelf_helper.rb")
    )
  end

  it "opens no database" do
    expect(Dir.glob("**/*.sqlite3*", base: built.root)).to be_empty
  end

  context "in another folder, with a real secret, on a terminal" do
    before(:context) do
      @app = AppCopy.built.copy("déjà vu [2]")
      FileUtils.rm_rf(@app.path(".roundhouse"))
      @screen = +""
      PTY.spawn(AppCopy::CLEAN_ENV.merge("SECRET_KEY_BASE" => AppCopy::SECRET), RbConfig.ruby, AppCopy::EXECUTABLE, "build", chdir: @app.root) do |screen, _, pid|
        screen.each_char { |character| @screen << character }
      rescue Errno::EIO
        Process.wait(pid) # How Linux ends a terminal's output.
      end
      @screen.force_encoding("UTF-8")
    end

    it "shows each step on one line, and clears it" do
      expect(@screen.split("\r\e[K")).to match [
        "", "Booting the app…", "Reading sources…", "Reflecting…", "Checking Rails…", "Compiling…", "Recording markup…", "Emitting…",
        "Writing the tree…", /\ALowered /
      ]
    end

    it "writes an equal tree" do
      expect(@app.tree).to eq(built.tree).and include("production/current")
    end

    it "writes no secret and no absolute path" do
      expect(@app.tree.values.join).not_to include(AppCopy::SECRET, AppCopy::SCRATCH, AppCopy::REPOSITORY, *Gem.path)
    end
  end

  it "needs no master key, even where the app requires one and reads a credential" do
    app = AppCopy.fresh("config/credentials.yml.enc" => "sealed").edit("config/environments/production.rb") do |ruby|
      "#{ruby}\nRails.application.config.require_master_key = true\nRails.application.credentials.smtp_password\n"
    end
    expect(app.roundhouse("build")).to have_attributes(code: 0, err: "")
    expect(app.tree).to eq built.tree
  end

  context "with templates that are broken or oddly saved" do
    before(:context) do
      @app = AppCopy.built.copy.write(
        "app/views/probes/unclosed.html.erb" => "<p>\n<% if true %>\n<%= tag.b 'x' %>\n",
        "app/views/probes/typo.html.erb" => "<p>\n\n<%= link_to 'a', ) %>\n</p>\n",
        "app/views/probes/latin.html.erb" => "<%= tag.b 'caf\xE9' %>".b,
        "app/views/probes/show.html.erb~" => "<% if %>"
      )
      File.symlink("nowhere", @app.path("app/views/probes/dangling.html.erb"))
      @run = @app.roundhouse("build")
    end

    it "names the file and line of each that does not parse" do
      expect(@run.code).to eq 0
      expect(@run.err.scan(%r{^roundhouse: app/views/probes/(\S+): does not parse, and is kept: \S}).flatten)
        .to eq %w[dangling.html.erb:1 latin.html.erb:1 typo.html.erb:3 unclosed.html.erb:3]
    end

    it "builds the rest, and leaves the error to Rails" do
      boot = @app.boot(%([visit, (ProbesController.render(:typo) rescue $!.class.name)]))
      expect(boot.value).to match [include(body: AppCopy::PAGE, folded: AppCopy::FOLDED), "ActionView::SyntaxErrorInTemplate"]
      expect(boot.log).to match [/\Aroundhouse: linked \d+ fast paths\z/]
    end
  end

  it "shows the error of an app that does not boot, exits with 2, and leaves the tree alone" do
    app = built.copy.configure(%(raise KeyError, "no SMTP host"))
    expect(app.roundhouse("build")).to have_attributes(code: 2, out: "", err: include("did not boot", "KeyError: no SMTP host", "config/initializers/settings.rb:2"))
    expect(app.tree).to eq built.tree
  end

  it "refuses a misspelt setting" do
    run = built.copy.configure("config.roundhouse.linkz = false").roundhouse("build")
    expect(run).to have_attributes(code: 2, err: start_with("roundhouse: config.roundhouse.linkz is not a setting. The settings: exclude, "))
  end

  it "says that a tree for development will not be used" do
    run = built.copy.roundhouse("build", env: {"RAILS_ENV" => "development"})
    expect(run).to have_attributes(code: 0, out: include(".roundhouse/development"), err: include("code reloading is on in development"))
  end

  describe "the rake tasks" do
    it "build for production, into ROUNDHOUSE_DIR" do
      app = AppCopy.fresh
      expect(app.ruby("bin/rails", "roundhouse:build", env: {"ROUNDHOUSE_DIR" => "tmp/lowered"})).to have_attributes(code: 0, out: include("tmp/lowered/production"))
      expect([app.tree("tmp/lowered"), app.tree]).to eq [built.tree, {}]
    end

    it "pass on the exit code of check" do
      app = built.copy.edit("app/views/probes/show.html.erb") { |erb| "#{erb}more" }
      expect(app.ruby("bin/rails", "roundhouse:check")).to have_attributes(code: 1, out: include("out of date (app/views/probes/show.html.erb changed"))
    end
  end
end
