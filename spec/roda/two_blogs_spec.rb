# frozen_string_literal: true

require "json"
require_relative "support/blog_copy"

# Two green suites can hide a difference between two apps that are meant to be one. This lists every difference that there is.
RSpec.describe "the Rails blog and the Roda blog" do
  # Each prints its models' facts, its inferred RBS, and the SQL of each page.
  probe = <<~'RUBY'
    require "roundhouse/app"
    require "roundhouse/error"
    app = Roundhouse::App.find
    app.boot
    require "roundhouse/build"
    front_end = Roundhouse::FrontEnd.current
    build = Roundhouse::Build.new
    reflection = front_end.reflection(build.roots, Roundhouse::Settings.new(front_end.app))
    models = reflection.program(reflection.sources)[:classes].slice("Article", "Comment").transform_values { |facts| facts[:model] }
    statements = []
    SQLite3::Statement.prepend(Module.new { define_method(:initialize) { |db, sql| super(db, sql).tap { statements << sql } } })
    pages = %w[/articles /articles/1].to_h do |path|
      Rack::MockRequest.new(front_end.rack_app).get(path)
      [path, statements.grep(/\ASELECT .*FROM .(articles|comments)/).tap { statements.clear }]
    end
    File.write(ARGV.first, JSON.generate({models:, pages:, rbs: build.compilation.inference["rbs"]}))
  RUBY

  before(:context) do
    report = "#{BlogCopy::SCRATCH}/report.json"
    env = {"DISABLE_ROUNDHOUSE" => "1", "DATABASE_URL" => "sqlite3:#{BlogCopy::SCRATCH}/plain.sqlite3", "RAILS_ENV" => "production", "SECRET_KEY_BASE" => "0" * 64}
    Bundler.with_unbundled_env do
      [%w[rails db:prepare], ["ruby", "-e", probe, report]].each do |command|
        output, status = Open3.capture2e(env, "#{BlogCopy::REPOSITORY}/bin/run", "bundle", "exec", *command, chdir: "#{BlogCopy::REPOSITORY}/fixtures/plain")
        raise output unless status.success?
      end
    end
    @rails = JSON.parse(File.read(report))
    BlogCopy.new.run("-e", probe, report, env: env.slice("DISABLE_ROUNDHOUSE")).then { |run| raise run.err unless run.code == 0 }
    @roda = JSON.parse(File.read(report))
  end

  # What the block gives for each blog, where that is not the same.
  def differences(&)
    rails, roda = [@rails, @roda].map(&)
    raise "nothing to compare" if rails.empty?

    (rails.keys | roda.keys).reject { |key| rails[key] == roda[key] }.to_h { |key| [key, {rails: rails[key], roda: roda[key]}] }
  end

  it "differ in their facts only by the class of a time" do
    found = differences do |blog|
      blog["models"].flat_map do |name, model|
        [*model["attributes"], *model["associations"].transform_values { |facts| facts.slice("class", "is_collection", "is_optional") }].map { |member, fact| ["#{name}##{member}", fact] }
      end.to_h
    end
    times = %w[Article Comment].product(%w[created_at updated_at]).map { |pair| pair.join("#") }
    expect(found).to eq(times.to_h { |name| [name, {rails: "::ActiveSupport::TimeWithZone", roda: "::Time"}] })
  end

  it "differ in the types of their pages' variables only where Sequel has loaded the list, and may find no row" do
    found = differences { |blog| blog["rbs"][/^class (?:::)?(ArticlesController|Blog)\b.*?^end/m].scan(/(@articles?): (.*)/).to_h }
    expect(found).to eq(
      "@articles" => {rails: "::Roundhouse::Relation[::Article]", roda: "::Array[::Article]"},
      "@article" => {rails: "::Article", roda: "::Article?"}
    )
  end

  it "differ in their query plans only in that Sequel orders an article's comments" do
    found = differences do |blog|
      blog["pages"].flat_map do |path, statements|
        statements.map { |sql| sql.delete('"`').gsub(/\w+\./, "") }.map do |sql|
          ["#{path} #{sql[/FROM (\w+)/, 1]}", {where: sql[/WHERE \(?(\w+ (?:=|IN))/, 1], order: sql[/ORDER BY (\w+(?: DESC)?)/, 1]}.compact]
        end
      end.to_h
    end
    expect(found).to eq(
      "/articles comments" => {rails: {where: "article_id IN"}, roda: {where: "article_id IN", order: "id"}},
      "/articles/1 comments" => {rails: {where: "article_id ="}, roda: {where: "article_id =", order: "id"}}
    )
  end
end
