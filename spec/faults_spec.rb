# frozen_string_literal: true

require "etc"
require "support/app_copy"
require "support/databases"

RSpec.describe "a deploy" do
  let(:app) { AppCopy.built.copy }
  let(:page) { "app/views/probes/show.html.erb" }
  let(:lowered) { include(status: 200, body: AppCopy::PAGE, folded: AppCopy::FOLDED, unlinked: {}) }

  # Boots twice, and returns the lowered lane's value once its body is known to be stock's.
  def as_on_stock(script = "visit", env: {}, **)
    stock, lowered = [{"DISABLE_ROUNDHOUSE" => "1"}, {}].map { |lane| app.boot(script, env: env.merge(lane), **).value }
    expect(lowered).to include(status: 200, body: stock[:body], linked: include("links"), unlinked: {})
    lowered
  end

  def interfering(ruby) = {"RUBYOPT" => "#{ENV["RUBYOPT"]} -r#{app.write("../interference.rb" => ruby).path("../interference.rb")}"}

  describe "whose build" do
    it "is killed midway keeps the old tree, and the next build clears the remains" do
      app.write("app/views/probes/extra.html.erb" => "<%= tag.br %>")
      killer = interfering(%(File.singleton_class.prepend(Module.new { def binwrite(path, *) = super.tap { Process.kill(:KILL, $$) if path.end_with?("sites.rb") } })))
      expect(app.roundhouse("build", env: killer).code).to be_nil
      expect(app.boot.value).to lowered

      expect { app.build }.to change { app.tree.keys.grep(/\.new/).any? }.from(true).to(false)
    end

    it "clears the tree away while a server boots from it leaves that server lowered" do
      expect(app.configure(%(FileUtils.rm_rf(Rails.root.join(".roundhouse")))).boot.value).to lowered
    end

    it "runs twice at once, while a server boots, serves from a whole tree" do
      app.write("app/views/probes/extra.html.erb" => "<%= tag.br %>")
      builds = Array.new(2) { Thread.new { app.roundhouse("build") } }
      expect(Array.new(2) { app.boot.value }).to all lowered
      expect(builds.map(&:value)).to all have_attributes(code: 0)
      expect(app.tree.keys).to include(app.in_tree("lowered/app/views/probes/extra.html.erb.rb").delete_prefix(".roundhouse/"))
    end
  end

  describe "that runs as a user who cannot write the app" do
    # The gems may lie in root's home, so the user changes only around the tree's reading and writing.
    let(:as_nobody) { <<~RUBY }
      other_user = Module.new do
        %i[binread binwrite open rename mkdir].each do |name|
          define_method(name) do |path, *rest, **options, &block|
            Process.euid = #{Etc.getpwnam("nobody").uid} if (changed = Process.euid.zero? && path.to_s.include?("/.roundhouse"))
            super(path, *rest, **options, &block)
          ensure
            Process.euid = 0 if changed
          end
        end
      end
      [File, Dir].each { |klass| klass.singleton_class.prepend(other_user) }
    RUBY

    before do
      FileUtils.chmod(0o755, [AppCopy::SCRATCH, File.dirname(app.home), app.home])
      FileUtils.chmod_R("a-w", app.path(".roundhouse"))
    end

    after { FileUtils.chmod_R("u+w", app.path(".roundhouse")) }

    it "boots lowered" do
      expect(app.boot(env: interfering(as_nobody)).value).to lowered
    end

    it "fails a build with the cause, and leaves the tree alone" do
      run = app.edit(page) { |erb| "#{erb}more" }.roundhouse("build", env: interfering(as_nobody))
      expect(run).to have_attributes(code: 2, err: include("could not be written, and any earlier one is untouched: Permission denied"))
      expect(app.tree).to eq AppCopy.built.tree
    end
  end

  describe "that differs from its build" do
    it "in a source's content, but not its size or time, runs that source as written" do
      time = File.mtime(app.path(page))
      app.edit(page) { |erb| erb.sub("Home", "Away") }
      FileUtils.touch(app.path(page), mtime: time)
      expect(as_on_stock).to include(body: include("Away"), folded: AppCopy::FOLDED - ["show.html.erb"])
    end

    it "in a deleted template raises as stock does" do
      File.delete(app.path("../shelf/app/views/shelf/_item.html.erb"))
      boot = app.boot(%((ProbesController.render(:show) rescue $!.cause.class.name)))
      expect(boot).to have_attributes(value: "ActionView::MissingTemplate", log: [/_item.html.erb changed after the build/])
    end

    it "in a gem that now overrides a helper runs the override" do
      app.edit("../shelf/app/helpers/shelf_helper.rb") { |ruby| "#{ruby}module ShelfHelper\n  def link_to(*) = super.upcase\nend\n" }
      expect(as_on_stock).to include(body: include("HOME"))
    end

    it "in its settings, asset host and URL root follows the running app's" do
      app.edit(page) { |erb| %(#{erb}<%= button_to "Go", article_path(1), authenticity_token: false %><%= image_tag "/a.png" %><%= tag.br %><%= article_url(2) %>) }.build
      app.configure(<<~RUBY)
        config.action_view.button_to_generates_button_tag = false
        config.action_view.image_loading = "lazy"
        ActionController::Base.asset_host = "https://assets.example.com"
      RUBY
      page = as_on_stock(env: {"RAILS_RELATIVE_URL_ROOT" => "/blog"})
      expect(page).to include(body: include(%(type="submit" value="Go"), "https://assets.example.com/blog/a.png", "lazy"), folded: include("show.html.erb"))
    end

    it "in its database adapter and schema reads the running database" do
      config = Databases.config(:postgresql) || skip("PostgreSQL is not installed")
      app.write("config/database.yml" => JSON.generate(production: config.merge(schema_search_path: "deploy")))
      served = as_on_stock(<<~RUBY)
        Article.lease_connection.execute(<<~SQL)
          DROP SCHEMA IF EXISTS deploy CASCADE; CREATE SCHEMA deploy;
          CREATE TABLE articles (id bigint PRIMARY KEY, title integer, body jsonb, extra text[]);
          INSERT INTO articles VALUES (1, 7, '{"a": 1}', '{x}');
        SQL
        visit.merge(body: Array.new(3) { Article.where(title: "7").order(:id).to_json })
      RUBY
      expect(served[:body]).to all eq %([{"id":1,"title":7,"body":{"a":1},"extra":["x"]}])
    end

    it "in an extension that will not load runs stock, and says why" do
      broken = interfering(%(Kernel.module_eval { alias_method :working, :require; def require(path) = path.to_s.match?(%r{\\d/roundhouse\\z}) ? raise(LoadError, "wrong ELF class") : working(path) }))
      expect(app.boot(env: broken)).to have_attributes(value: include(body: AppCopy::PAGE, linked: []), log: ["roundhouse: running on stock Rails: LoadError: wrong ELF class"])
    end
  end

  describe "keeps every fast path" do
    it "behind a `current` symlink, with YJIT only at run time" do
      File.symlink(app.home, current = "#{File.dirname(app.home)}/current")
      jit = (defined?(RubyVM::YJIT) && !ENV["RUBYOPT"].to_s.include?("zjit")) ? "--yjit" : ""
      expect(AppCopy.new(current).boot(env: {"PWD" => "#{current}/app", "RUBYOPT" => "#{ENV["RUBYOPT"]} #{jit}"}).value).to lowered
    end

    it "with sources in CRLF, with a BOM, and in another encoding" do
      app.edit(page) { |erb| "\uFEFF#{erb.gsub("\n", "\r\n")}" }.edit("app/helpers/badges_helper.rb") { |ruby| "\uFEFF#{ruby.gsub("\n", "\r\n")}" }
      app.edit("app/helpers/captions_helper.rb") { |ruby| "# encoding: iso-8859-1\n#{ruby.sub('"café"', '"café".encode("UTF-8")')}".encode("ISO-8859-1") }
      app.build(env: {"LC_ALL" => "C"})
      expect(as_on_stock).to include(body: include("café"), folded: include("show.html.erb", "badges_helper.rb"))
    end

    it "through compaction and GC.stress" do
      app.edit(page) { |erb| "#{erb}<%= [Article.where(id: [1, 2]).order(:id), form_authenticity_token.size, session[:a] = 1].to_json %>" }.build
      boot = app.boot(<<~RUBY, env: {"DATABASE_URL" => "sqlite3::memory:"})
        ActiveRecord::Schema.verbose = false
        load "db/schema.rb"
        Article.create!(title: "é<", body: "Long enough to be valid.")
        cookie = Rack::MockRequest.new(Rails.application).get("/probe")["set-cookie"][/[^;]+/]
        serve = -> { Rack::MockRequest.new(Rails.application).get("/probe", "HTTP_COOKIE" => cookie).body.dup.force_encoding("UTF-8") }
        pages = [Roundhouse.stock(&serve), serve.call, serve.call]
        GC.verify_compaction_references(expand_heap: true, toward: :empty)
        pages << serve.call
        GC.stress = 1 # Minor collections only: they are what finds a missing write barrier.
        pages << serve.call
        GC.stress = false
        {pages:, unlinked: Roundhouse.status.unlinked}
      RUBY
      expect(boot.value).to match(pages: all(eq(boot.value[:pages].first).and(include("Long enough"))), unlinked: {})
    end
  end
end
