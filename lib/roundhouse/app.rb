# frozen_string_literal: true

require "pathname"
require_relative "error"

module Roundhouse
  # Finds the user's Rails app and boots it in this process.
  class App
    class BootError < Error
    end

    FRAMES_SHOWN = 8

    # The app that holds `directory`.
    #: (?String) -> App
    def self.find(directory = Dir.pwd)
      Pathname(directory).expand_path.ascend do |root|
        return new(root.to_s) if root.join("config/application.rb").file? && root.join("config/environment.rb").file?
        next unless root.join("config.ru").file?

        require_relative "roda_app"
        return RodaApp.new(root.to_s)
      end
      raise Error, "no Rails app in #{directory} or above it (looked for config/application.rb), and no Roda app (config.ru)"
    end

    attr_reader :root #: String

    #: (String) -> void
    def initialize(root)
      @root = root
    end

    #: () -> String
    def environment
      name = ENV["RAILS_ENV"]
      (name.nil? || name.empty?) ? "production" : name
    end

    # Whether Rails will find a secret_key_base without our help.
    #: () -> bool
    def own_secret?
      ENV.values_at("SECRET_KEY_BASE", "RAILS_MASTER_KEY").any? { |value| value && !value.empty? } ||
        File.file?(File.join(root, key_path))
    end

    # Changes into the app's root, as `bin/rails` does, and returns `Rails.application`.
    # The block runs once config/application.rb is loaded, before any initializer.
    #: () ?{ (untyped) -> void } -> untyped
    def boot
      ENV["RAILS_ENV"] = environment
      ENV["SECRET_KEY_BASE_DUMMY"] = "1" unless own_secret?
      Dir.chdir(root)

      load_config("application")
      yield ::Rails.application if block_given?
      load_config("environment")
      ::Rails.application
    end

    # For reflection, which needs no secret and must see every controller, helper and route, in any environment.
    #: () -> untyped
    def boot_for_build
      boot do |application|
        raise Error, %(the app does not load roundhouse. Add to its Gemfile: gem "roundhouse") unless defined?(Roundhouse::Railtie)

        # Not assigned: config/environments may set it and read a credential before any hook runs.
        application.config.define_singleton_method(:require_master_key) { false } unless own_secret?
        application.config.before_initialize { application.config.eager_load = true }
      end
    end

    private

    #: () -> String
    def environment_setting = "RAILS_ENV=#{environment}"

    # Credentials made for one environment do not open with the master key.
    #: () -> String
    def key_path
      own = "config/credentials/#{environment}"
      present = ["#{own}.yml.enc", "#{own}.key"].any? { |path| File.file?(File.join(root, path)) }
      present ? "#{own}.key" : "config/master.key"
    end

    #: (String) -> void
    def load_config(name) = booting { require File.join(root, "config", name) }

    #: () { () -> void } -> void
    def booting
      yield
    rescue Error, SignalException
      raise
    rescue Exception => error # standard:disable Lint/RescueException -- SyntaxError, `exit` and `abort` are failures to boot too
      raise BootError, boot_failure(error)
    end

    #: (Exception) -> String
    def boot_failure(error)
      frames = error.backtrace || []
      own = frames.select { |frame| frame.start_with?("#{root}/") && !frame.start_with?("#{root}/vendor/") }
      shown = (frames.first(1) | own).first(FRAMES_SHOWN).map { |frame| "    #{frame.delete_prefix("#{root}/")}" }
      ["the app did not boot (#{environment_setting}).", "#{error.class}: #{error.message}", *shown].join("\n")
    end
  end
end
