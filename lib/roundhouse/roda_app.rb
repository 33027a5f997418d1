# frozen_string_literal: true

require_relative "app"
require_relative "front_end"
require_relative "front_end/on_roda"

module Roundhouse
  # An app that is found by its config.ru.
  class RodaApp < App
    # Sequel's mock adapter speaks each database's dialect, and opens nothing.
    module Offline
      DIALECTS = {"postgresql" => "postgres", "mysql2" => "mysql", "trilogy" => "mysql", "amalgalite" => "sqlite"}.freeze #: Hash[String, String]

      #: (untyped, ?untyped) ?{ (untyped) -> untyped } -> untyped
      def connect(target, options = {}, &)
        adapter = ((Hash === target) ? target[:adapter] || target["adapter"] : target.to_s[/\A\w+/]).to_s
        adapter = (options[:adapter] || "postgres").to_s if adapter.empty?
        # Loaded, so that its fast paths are judged.
        require "sequel/adapters/sqlite" if adapter == "sqlite"
        super({adapter: :mock, host: DIALECTS.fetch(adapter, adapter)}, &)
      end
    end

    #: () -> String
    def environment = ENV.fetch("RACK_ENV", "").then { |name| name.empty? ? "production" : name }

    # Its secrets are its own affair.
    #: () -> bool
    def own_secret? = true

    # The block runs once the app's gems can be loaded, before config.ru.
    #: () ?{ (untyped) -> void } -> untyped
    def boot
      ENV["RACK_ENV"] = environment
      Dir.chdir(root)
      front_end = FrontEnd::OnRoda.new(root)
      FrontEnd.choose(front_end)
      booting do
        require "bundler/setup" if File.file?("Gemfile")
        require "rack"
        yield front_end if block_given?
        front_end.rack_app = [*::Rack::Builder.parse_file(File.join(root, "config.ru"))].first
      end
      front_end
    end

    #: () -> untyped
    def boot_for_build
      front_end = boot do
        next unless Gem.loaded_specs.key?("sequel")

        require "sequel/core"
        ::Sequel::Database.singleton_class.prepend(Offline)
      end
      raise Error, "config.ru loads neither a Rails app nor a Roda app" unless defined?(::Roda)
      raise Error, %(the app does not load roundhouse. Begin its config.ru with: require "roundhouse/setup") unless front_end.set_up?

      front_end
    end

    private

    #: () -> String
    def environment_setting = "RACK_ENV=#{environment}"
  end
end
