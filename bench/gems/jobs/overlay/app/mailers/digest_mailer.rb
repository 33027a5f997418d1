class DigestMailer < ActionMailer::Base
  def comments
    @article = params[:article]
    mail from: "blog@example.com", to: "reader@example.com", subject: @article.title
  end
end
