# frozen_string_literal: true

require "yaml"
require_relative "app"

module Bench
  # A host for an application that ships as a gem: `rails new`, plus the Gemfile, overlay/ and seeds.rb
  # in bench/NAME. Subclasses `install` the gem into it.
  class GeneratedApp < App
    SKIPPED = %w[
      asset-pipeline brakeman bundle bundler-audit ci docker git javascript jbuilder kamal rubocop solid test thruster
    ].freeze

    def root
      File.join(ENV.fetch("ROUNDHOUSE_APPS"), name)
    end

    private

    def inputs
      [recipe("Gemfile"), recipe("seeds.rb"), *Dir.glob(recipe("overlay/**/*"))]
    end

    def gems = File.read(recipe("Gemfile"))

    # The app outlives any one checkout, so it is pointed at the current one on each run.
    def prepare_if_stale
      super
      gemfile = File.join(root, "Gemfile")
      wanted = "#{gems}\ngem \"stackprof\", require: false\ngem \"roundhouse\", path: #{REPOSITORY.inspect}\n"
      File.write(gemfile, wanted) unless File.read(gemfile) == wanted
    end

    def prepare
      generate
      install
      rails "db:schema:dump"
      rails "runner", recipe("seeds.rb")
      rails "assets:precompile"
    end

    def generate
      FileUtils.rm_rf(root)
      FileUtils.mkdir_p(root)
      # The host must not take the gem's own name, which is already a module.
      rails "new", root, "--name=#{name}_host", *SKIPPED.map { "--skip-#{_1}" },
        chdir: REPOSITORY, env: {"ROUNDHOUSE_RAILS" => "8.1"}

      FileUtils.rm_f(%w[.ruby-version config/master.key config/credentials.yml.enc].map { File.join(root, _1) })
      File.write(File.join(root, "Gemfile"), gems)
      FileUtils.cp_r(recipe("overlay/."), root)
      File.write(File.join(root, "config/database.yml"), {"production" => database}.to_yaml)
    end

    def database = {"adapter" => "sqlite3", "database" => "storage/production.sqlite3", "timeout" => 5000}
  end
end
