class ListsController < ApplicationController
  include Pagy::Method

  def search
    @search = Article.ransack(params[:q])
    @articles = @search.result(distinct: true).page(params[:page]).per(5)
  end

  def pages
    @pagy, @articles = pagy(:offset, Article.order(:id), limit: 5)
  end
end
