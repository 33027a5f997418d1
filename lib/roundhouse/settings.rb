# frozen_string_literal: true

require_relative "error"
require_relative "front_end"
require_relative "roots"

module Roundhouse
  # What the user has asked for, in the environment and in `config.roundhouse`.
  class Settings
    # @rbs @app: untyped
    # @rbs @roots: Roots?

    OFF = ["", "0", "false", "no", "off"].freeze
    ON = %w[true yes on].freeze
    GENERAL = %i[exclude build_at_boot].freeze #: Array[Symbol]

    #: () -> bool
    def self.disabled? = !OFF.include?(ENV.fetch("DISABLE_ROUNDHOUSE", "").strip.downcase)

    #: () -> bool
    def self.verifying? = !OFF.include?(ENV.fetch("ROUNDHOUSE_VERIFY", "").strip.downcase)

    #: (untyped) -> void
    def initialize(app)
      @app = app
    end

    #: () -> String
    def tree_directory
      given = ENV.fetch("ROUNDHOUSE_DIR", "")
      File.join(File.expand_path(given.empty? ? ".roundhouse" : given, @app.root.to_s), FrontEnd.current.environment)
    end

    #: () -> bool
    def build_at_boot? = options[:build_at_boot] == true

    # The share of results to check against stock Rails.
    #: () -> Float
    def verify_rate
      return 0.0 unless Settings.verifying?

      given = ENV.fetch("ROUNDHOUSE_VERIFY").strip.downcase
      rate = ON.include?(given) ? 1.0 : Float(given, exception: false)
      raise Error, "ROUNDHOUSE_VERIFY is #{given.inspect}; it must be 1, or a rate such as 0.001" unless rate&.between?(0, 1)

      rate
    end

    # The fast paths that are switched off.
    #: (Array[Symbol]) -> Array[Symbol]
    def switched_off(names)
      unknown = options.keys - names - GENERAL
      if unknown.any?
        raise Error, "config.roundhouse.#{unknown.first} is not a setting. The settings: #{(GENERAL + names).join(", ")}"
      end

      unclear = [:build_at_boot, *names].find { |name| ![true, false, nil].include?(options[name]) }
      raise Error, "config.roundhouse.#{unclear} is #{options[unclear].inspect}; it must be true or false" if unclear

      names.select { |name| options[name] == false }
    end

    # Takes a source's name: its path in the app, or a gem's name and its path in that gem.
    #: (String) -> bool
    def exclude?(name)
      patterns = [*options[:exclude]]
      return false if patterns.empty?

      # An engine that lies inside the app goes by its gem's name, and by its folder too.
      spellings = [name, (@roots ||= Roots.new(@app)).path_of(name)&.delete_prefix("#{@app.root}/")].compact
      patterns.product(spellings).any? { |pattern, spelling| covers?(pattern, spelling) }
    end

    private

    # A path or glob covers whatever it names, and all that lies below.
    #: (untyped, String) -> bool
    def covers?(pattern, name)
      return pattern.match?(name) if pattern.is_a?(Regexp)

      glob = pattern.to_s.delete_prefix("#{@app.root}/").delete_prefix("./").chomp("/")
      [glob, "#{glob}/**/*"].any? { |candidate| File.fnmatch?(candidate, name, File::FNM_PATHNAME | File::FNM_EXTGLOB) }
    end

    #: () -> untyped
    def options = @app.config.roundhouse
  end
end
