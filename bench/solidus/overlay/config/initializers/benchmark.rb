Rails.application.configure do
  # No job is run, so no mail is sent.
  config.active_job.queue_adapter = :test
  config.active_storage.variant_processor = :disabled
end
