class CountJob
  include Sidekiq::Job

  def perform(id) = Article.find(id).then { |article| article.update!(title: "#{article.comments.count} comments") }
end
