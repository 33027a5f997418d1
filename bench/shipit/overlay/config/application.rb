require_relative "boot"

require "rails/all"

Bundler.require(*Rails.groups)

# Nothing may reach GitHub. Faraday's test adapter raises in place of connecting, and no job is run.
Faraday.default_adapter = :test

module ShipitHost
  class Application < Rails::Application
    config.load_defaults 8.1

    config.active_job.queue_adapter = :test
    config.active_storage.variant_processor = :disabled
    config.cache_store = :memory_store

    # Shipit reads its settings from the credentials, before any of the app's initializers run.
    credentials.merge!(
      app_name: "Shipit",
      host: "www.example.com",
      redis_url: ENV.fetch("REDIS_URL"),
      secret_key_base: "0" * 64,
      github: {app_id: nil, installation_id: nil, private_key: nil, domain: "github.invalid"}
    )
  end
end
