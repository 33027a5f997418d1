class LettersController < ApplicationController
  def index
    @letters = Letter.with_rich_text_content_and_embeds.with_attached_files
  end

  def show = render(Letter.find(params[:id]))

  def create
    letter = Letter.create!(params.expect(letter: [:content]))
    ActionCable.server.broadcast("counts", {letters: Letter.count})
    redirect_to letter
  end
end
