# frozen_string_literal: true

require_relative "support/blog_copy"

RSpec.describe "the Roda blog" do
  let(:app) { BlogCopy.new }
  let(:all_linked) { /linked 10 fast paths$/ }

  it "passes its own request specs in both lanes, with every result verified" do
    env = {"RACK_ENV" => "test"}
    app.run("-S", "rake", "db:prepare", env:)
    app.roundhouse("build", env:)
    lanes = [{"DISABLE_ROUNDHOUSE" => "1"}, {}, {"ROUNDHOUSE_VERIFY" => "1"}].map { |lane| app.run("-S", "rspec", env: env.merge(lane)) }
    expect(lanes).to all have_attributes(code: 0, out: /^[1-9]\d+ examples, 0 failures/)
    expect(lanes.map(&:err)).to match ["", /\Aroundhouse: #{all_linked}\n\z/, /\Aroundhouse: #{all_linked}\n\z/]
  end

  it "compares equal with Rodauth mounted, forms included, and leaves the data alone" do
    File.write("#{app.root}/sign_in.rb", <<~RUBY)
      account = {"login" => "ada@example.com", "password" => "long enough"}
      submit_form "/create-account", account.merge("login-confirm" => "ada@example.com", "password-confirm" => "long enough")
      submit_form "/login", account.merge("password" => "wrong")
      submit_form "/login", account
      submit_form "/articles/new", "article[title]" => "<é>", "article[body]" => "Long enough to save"
      submit_form "/articles/1/edit", "article[title]" => ""
      submit_form "/articles/2", "comment[commenter]" => "Ada", "comment[body]" => "Hello"
    RUBY
    env = {"WITH_RODAUTH" => "1"}
    app.roundhouse("build", env:)
    run = nil
    expect { run = app.roundhouse("compare", "--sign-in", "sign_in.rb", "/", "/articles.json", "/articles/1.json", "/articles/9", "/no", env:) }
      .not_to(change { File.binread("#{app.root}/storage/production.sqlite3") })
    expect(run).to have_attributes(code: 0, out: include("302  POST /login", "401  POST /login", "303  POST /articles", "422  POST /articles/1").and(match(all_linked)))
  end

  it "logs the same callers under Sequel's caller_logging" do
    app.edit("db.rb") { |ruby| %(#{ruby}require "logger"\nDB.extension :caller_logging\nDB.loggers << Logger.new($stdout)\n) }.roundhouse("build")
    expect(app.roundhouse("compare", "--no-crawl", "/articles")).to have_attributes(code: 0, out: include("without its caller_logging extension"))
  end

  it "finds a difference in the SQL" do
    app.edit("models.rb") { |ruby| ruby.sub("order: :id", %(order: ENV["DISABLE_ROUNDHOUSE"] ? :id : :created_at)) }.roundhouse("build")
    expect(app.roundhouse("compare", "--no-crawl", "/articles/1")).to have_attributes(code: 1, out: /DIFFERENT +200 +GET \/articles\/1 +\(sql\)/i)
  end

  it "builds with no database, and serves its routes from the tree" do
    File.rename("#{app.root}/storage/production.sqlite3", "#{app.root}/later")
    expect(app.roundhouse("build")).to have_attributes(code: 0, err: "", out: /^  branches +16 +0 +0$/)
    expect(Dir.children("#{app.root}/storage")).to eq ["schema.cache"]

    File.rename("#{app.root}/later", "#{app.root}/storage/production.sqlite3")
    served = app.run("-e", <<~RUBY)
      require "rack"
      blog = Rack::MockRequest.new(Rack::Builder.parse_file("config.ru"))
      matchers = []
      TracePoint.new(:call) { |point| matchers << point.defined_class.to_s if point.method_id.match?(/\\A(on|is|get)(_\\h{12})?\\z/) }.enable { print blog.get("/articles/1/edit").status }
      print matchers.uniq - ["Rack::MockRequest"]
    RUBY
    expect(served.out).to eq %(200["#<Class:Roundhouse::Sites>"])
  end

  it "says how to make a schema cache where there is none" do
    File.delete("#{app.root}/storage/schema.cache")
    expect(app.roundhouse("build")).to have_attributes(code: 0, err: include("no columns for Article, Comment", "sequel -S"))
  end

  it "says what config.ru lacks" do
    run = app.edit("config.ru") { |ruby| ruby.lines.drop(1).join }.roundhouse("build")
    expect(run).to have_attributes(code: 2, err: include(%(Begin its config.ru with: require "roundhouse/setup")))
  end

  it "runs stock with no tree, and obeys a switch" do
    boot = -> { app.run("-e", %(require "rack"; print Rack::MockRequest.new(Rack::Builder.parse_file("config.ru")).get("/articles").status)) }
    expect(boot.call).to have_attributes(out: "200", err: start_with("roundhouse: running on stock Roda: there is no lowered tree"))
    app.edit("app.rb") { |ruby| "#{ruby}Roundhouse.options[:datasets] = false\n" }.roundhouse("build")
    expect(boot.call).to have_attributes(out: "200", err: include("Not linked: datasets (switched off"))
  end

  it "has check name each kind of site that it keeps" do
    app.edit("models.rb") { |ruby| "#{ruby}class Recent < Sequel::Model(DB[:articles].select(:id)); end\n" }
    app.edit("app.rb") { |ruby| ruby.sub("    r.hash_branches\n") { |line| %(#{line}    r.on(method: :put) { Article.where { id > 1 }.count + Recent.first.id }\n) } }
    expect(app.roundhouse("check", "--all").out).to match(/app.rb:\d+:5: .*\[matcher\]/).and include("[virtual-row]", "Recent stands on a dataset")

    app.edit("app.rb") { |ruby| ruby.sub("  plugin :part\n") { |line| "#{line}  plugin :pass\n  plugin :render_locals\n" } }
    expect(app.roundhouse("check", "--all").out).to match(%r{is overridden at roda:lib/roda/plugins/render_locals.rb}).and match(/articles.rb:\d+:\d+: .*\[overridden\]/)
  end

  it "explains a route with its types and its site method" do
    app.roundhouse("build")
    expect(app.roundhouse("explain", "routes/articles.rb").out).to include("::Roundhouse::Sites.on_", "is Array[Article]", "def self.on_")
  end
end
