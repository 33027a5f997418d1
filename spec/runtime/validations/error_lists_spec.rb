# frozen_string_literal: true

require "support/rendering"

RSpec.describe "a record's list of errors" do
  include Rendering

  let(:questions) { "errors = @article.errors; [errors.any?, errors.count, errors[:title], errors['body'], errors.any? { false }, errors.count(nil)]" }

  def asking(article) = scene("<%= (#{questions}).inspect.html_safe %>", assigns: {article:})

  it "answers for none without a search" do
    expect(asking(Article.new)).to match_stock.with_body("[false, 0, [], [], false, 0]").skipping(/Errors#where/)
  end

  it "answers for some" do
    expect(asking(Article.new.tap { _1.errors.add(:title, "is odd") })).to match_stock.with_body(%([true, 1, ["is odd"], [], false, 0])).on_stock_rails
  end

  it "asks a list's own `each` and `where`" do
    article = Article.new
    error = ActiveModel::Error.new(article, :title, "is borrowed")
    article.errors.define_singleton_method(:each) { |&block| [error].each(&block) }
    article.errors.define_singleton_method(:where) { |*| [error] }

    expect(asking(article)).to match_stock.with_body(%([true, 1, ["is borrowed"], ["is borrowed"], false, 0])).on_stock_rails
  end
end
