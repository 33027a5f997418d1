class ProbesController < ApplicationController
  layout false

  def show
  end
end
