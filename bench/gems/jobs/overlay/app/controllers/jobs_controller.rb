# Enqueues through each backend, then runs the jobs as its worker would.
class JobsController < ApplicationController
  def show
    DigestJob.perform_later(Article.first)
    # `compare` holds back what is enqueued as above, so this goes to the backend itself.
    stored = SolidQueue::Job.find(SolidQueue::Job.enqueue(DigestJob.new(Article.first)).id)
    ActiveJob::Base.execute(stored.arguments)
    stored.finished!

    CountJob.perform_async(Article.first.id)
    CountJob.new.perform(Article.first.id)
    render json: [stored, Article.first, Rails.cache.read("digest")]
  end
end
