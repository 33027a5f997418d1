class ReviewsController < ApplicationController
  before_action :authenticate_user!
  load_and_authorize_resource :comment, parent: false
  rescue_from(CanCan::AccessDenied) { head :forbidden }

  def index = render(partial: "comments/comment", collection: @comments)

  def show = render(json: @comment)
end
