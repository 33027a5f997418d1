class StylesController < ApplicationController
  before_action { @articles = Article.order(:id) }

  def phlex = render(ArticleList.new(@articles))

  def simple
    @article = Article.new(title: "<Draft>").tap(&:validate)
  end
end
