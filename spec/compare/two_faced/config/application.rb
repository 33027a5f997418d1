# An app that behaves differently in the lowered lane on purpose, to show that `compare` notices.
# It never loads the gem: the module below stands in for it.
require "bundler/setup"
require "rails"
%w[active_job/railtie active_record/railtie action_controller/railtie action_mailer/railtie action_cable/engine].each { require _1 }

LANE = ENV["DISABLE_ROUNDHOUSE"] ? "stock" : "lowered"
raise "no #{LANE} boot today" if ENV["TWO_FACED"] == "no_boot"

module Roundhouse
  StandIn = Struct.new(:linked) do
    def linked? = linked.any?

    def to_s = linked? ? "linked #{linked.join(", ")}" : "there is no tree"
  end

  def self.status
    @status ||= StandIn.new((ENV["TWO_FACED"] == "unlinked") ? [] : %w[templates urls])
  end
end

# Whatever gets out of a lane leaves a file in outside/.
class Outside
  def self.touch(name) = Rails.root.join("outside").tap(&:mkpath).join(name).write("")

  def initialize(*) = nil

  def deliver!(_) = Outside.touch("mail")

  def enqueue(*) = Outside.touch("job")
  alias_method :enqueue_at, :enqueue

  def broadcast(*) = Outside.touch("broadcast")
end

module Sidekiq
  class Client
    def push(job) = raw_push([job])

    private def raw_push(_) = Outside.touch("sidekiq")
  end
end

module TwoFaced
  class Application < Rails::Application
    config.load_defaults "#{Rails::VERSION::MAJOR}.#{Rails::VERSION::MINOR}"
    config.root = File.expand_path("..", __dir__)
    config.enable_reloading = false
    config.eager_load = false
    config.log_level = :debug
    config.log_tags = [:request_id]
    config.log_formatter = Logger::Formatter.new
    config.cache_store = :file_store, "#{root}/outside/cache"
    config.active_job.queue_adapter = Outside.new
    config.action_mailer.delivery_method = Outside

    config.after_initialize do
      ActionCable.server.config.cable = {adapter: "inline"}
      ActionCable.server.instance_variable_set(:@pubsub, Outside.new)
      config.x.drawn_at_boot = [SecureRandom.hex, Time.now.to_f]
      Rails.cache.write("booted", true)
      NoteJob.perform_later("booted")
    end
  end
end
