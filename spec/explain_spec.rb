# frozen_string_literal: true

require "support/app_copy"

RSpec.describe "roundhouse explain" do
  def explain(*argv) = AppCopy.built.roundhouse("explain", *argv)

  it "shows one line beside its lowered Ruby, its site method and what that assumes" do
    run = explain("app/views/probes/show.html.erb:1", "--assumptions")
    expect(run).to have_attributes(code: 0, err: "")
    expect(run.out).to include('   1 | <%= link_to "Home"', "Roundhouse::Sites.link_to_", "is folded", "def self.link_to_", "  ActionView::Helpers::UrlHelper#link_to\n")
    expect(run.out).not_to include("article_path")
  end

  it "shows a whole helper of a gem, by the name that check gives it" do
    expect(explain("shelf:app/helpers/shelf_helper.rb").out).to include("   2 |", "tags: tag.b(title) is folded", "(--assumptions lists them)")
  end

  it "shows a controller's types and SQL, with no database" do
    expect(explain("app/controllers/articles_controller.rb").out).to include("is Roundhouse::Relation[Article]", 'SQL: SELECT "articles".* FROM "articles" WHERE "articles"."id" = ? LIMIT ?')
    expect(Dir.glob("**/*.sqlite3", base: AppCopy.built.root)).to be_empty
  end

  it "shows the types of a partial's locals" do
    expect(explain("app/views/articles/_article.html.erb").out).to include("type: article.title is String?")
  end

  it "says why it has nothing to show" do
    expect(explain("config/routes.rb")).to have_attributes(code: 2, err: include("config/routes.rb is not compiled"))
  end

  it "needs a file" do
    expect(explain).to have_attributes(code: 2, err: include("explain takes one FILE[:LINE]"))
  end
end
