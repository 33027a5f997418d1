class DigestJob < ApplicationJob
  def perform(article)
    DigestMailer.with(article:).comments.deliver_now
    Rails.cache.write("digest", ApplicationController.render(article.comments))
  end
end
