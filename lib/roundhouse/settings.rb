# frozen_string_literal: true

require_relative "error"

module Roundhouse
  # What the user has asked for, in the environment and in `config.roundhouse`.
  class Settings
    OFF = ["", "0", "false", "no", "off"].freeze

    #: () -> bool
    def self.disabled? = !OFF.include?(ENV.fetch("DISABLE_ROUNDHOUSE", "").strip.downcase)

    #: (untyped) -> void
    def initialize(app)
      @app = app
    end

    #: () -> String
    def tree_directory
      given = ENV.fetch("ROUNDHOUSE_DIR", "")
      File.join(File.expand_path(given.empty? ? ".roundhouse" : given, @app.root.to_s), ::Rails.env.to_s)
    end

    # The share of results to check against stock Rails.
    #: () -> Float
    def verify_rate
      given = ENV.fetch("ROUNDHOUSE_VERIFY", "").strip.downcase
      return 0.0 if OFF.include?(given)

      rate = (given == "true") ? 1.0 : Float(given, exception: false)
      raise Error, "ROUNDHOUSE_VERIFY is #{given.inspect}; it must be 1, or a rate such as 0.001" unless rate&.between?(0, 1)

      rate
    end

    # The fast paths that are switched off.
    #: (Array[Symbol]) -> Array[Symbol]
    def switched_off(names)
      unknown = options.keys - names - [:exclude]
      if unknown.any?
        raise Error, "config.roundhouse.#{unknown.first} is not a setting. The settings: exclude, #{names.join(", ")}"
      end

      names.select { |name| options[name] == false }
    end

    # Takes a source's name: its path in the app, or a gem's name and its path in that gem.
    #: (String) -> bool
    def exclude?(name)
      Array(options[:exclude]).any? do |pattern|
        pattern = pattern.to_s.delete_prefix("#{@app.root}/").chomp("/")
        name.start_with?("#{pattern}/") || File.fnmatch?(pattern, name, File::FNM_PATHNAME | File::FNM_EXTGLOB)
      end
    end

    private

    #: () -> untyped
    def options = @app.config.roundhouse
  end
end
