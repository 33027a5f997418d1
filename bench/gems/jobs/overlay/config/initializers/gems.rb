# Jobs are held in memory, so that no Redis is needed. Sidekiq's log has the thread's id, which no two runs share.
Sidekiq.configure_client do |config|
  config.redis = {url: "unix://#{Rails.root.join("tmp/no-redis")}"}
  config.logger.level = :error
end
Sidekiq.testing!(:fake)
