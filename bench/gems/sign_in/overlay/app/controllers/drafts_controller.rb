class DraftsController < ApplicationController
  include Pundit::Authorization

  after_action :verify_authorized, only: :show
  rescue_from(Pundit::NotAuthorizedError) { redirect_to drafts_path, alert: "Not yours." }

  def index
    @articles = policy_scope(Article)
  end

  def show
    @article = authorize Article.find(params[:id])
    render "articles/show"
  end
end
