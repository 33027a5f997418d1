class AccountsController < ApplicationController
  before_action :authenticate_user!

  def show
    @user = User.where(id: current_user.id).first
  end

  def update
    cookies.signed[:note] = session[:note] = params.expect(:note)
    redirect_to account_path, notice: params[:note]
  end
end
