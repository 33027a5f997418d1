# frozen_string_literal: true

require "bundler"
require_relative "support/blog_with_gems"
require_relative "support/fixture"
require_relative "support/generated_app"
require_relative "support/postgres_server"
require_relative "support/redis_server"

# The apps that roundhouse is compared and timed on. bin/app is the way in.
module Bench
  class Blog < Fixture
    private def prepare
      super
      rails "assets:precompile"
    end
  end

  class Plain < Fixture
  end

  class RodaBlog < Fixture
    private def environment = super.merge("RACK_ENV" => "production")

    private def inputs = Dir.glob("#{root}/{Gemfile,seeds.rb,migrate/*}")

    private def prepare
      FileUtils.rm_f(Dir.glob("#{root}/storage/production*"))
      system(environment, *bundle_exec(%w[rake db:prepare]), chdir: root, exception: true)
    end
  end

  class Shipit < GeneratedApp
    def run(...)
      RedisServer.run do |url|
        # Shipit also reaches GitHub by running git, which is held to local repositories.
        environment.update("REDIS_URL" => url, "SHIPIT_DISABLE_AUTH" => "1", "GIT_ALLOW_PROTOCOL" => "file")
        super(...)
      end
    end

    private def install
      rails "shipit:install:migrations"
      rails "db:migrate"
    end
  end

  class Solidus < GeneratedApp
    private def install
      rails(*%w[
        generate solidus:install --auto-accept --frontend=none --authentication=devise --payment-method=none
        --no-seed --no-sample --no-admin-preview --no-build-admin-tailwind
      ])
    end
  end

  # Solidus as a store runs it: on PostgreSQL, with OpenTelemetry tracing every request.
  class TracedSolidus < Solidus
    ADDITIONS = File.join(REPOSITORY, "bench/solidus/traced")

    def run(...)
      PostgresServer.run do |variables|
        environment.update(variables)
        super(...)
      end
    end

    def requests = ["--rewind-sequences", *super]

    private

    def recipe(path) = File.join(REPOSITORY, "bench/solidus", path)

    def inputs = super + Dir.glob("#{ADDITIONS}/*")

    def gems = super + File.read("#{ADDITIONS}/Gemfile")

    def database = {"adapter" => "postgresql", "database" => "postgres"}

    # Each run has a new server, so the data is kept as a dump.
    def prepare_if_stale
      super
      client "psql", "--quiet", "--single-transaction", "--file" unless @dumped
    end

    def prepare
      super
      FileUtils.cp("#{ADDITIONS}/tracing.rb", "#{root}/config/initializers")
      @dumped = client("pg_dump", "--file")
    end

    def client(*command) = system(environment, *command, "#{root}/storage/dump.sql", out: File::NULL, exception: true)
  end

  # The blog with other ways to make Rails faster, each switched on by PEER.
  class Peers < BlogWithGems
    private

    def recipe(path) = File.join(REPOSITORY, "bench", (path == "pages.txt") ? "blog" : name, path)

    def prepare
      super
      File.write("#{root}/config/environments/production.rb", %(require_relative "../peers"\n), mode: "a")
    end
  end

  APPS = {
    "blog" => Blog, "plain" => Plain, "roda_blog" => RodaBlog, "shipit" => Shipit, "solidus" => Solidus, "traced_solidus" => TracedSolidus,
    "peers" => Peers, **BlogWithGems::NAMES.to_h { [_1, BlogWithGems] }
  }.freeze

  # For rake tasks, since the app has a bundle of its own. Exits with the code of a step that fails.
  def self.build_and_run(name, *command)
    Bundler.with_original_env do
      [%w[roundhouse build], command].each { |arguments| system("bin/app", name, *arguments) or exit($?.exitstatus || 2) }
    end
  end

  def self.app(name)
    APPS.fetch(name) { abort "There is no app called #{name}. The apps: #{APPS.keys.join(", ")}" }.new(name)
  end
end
