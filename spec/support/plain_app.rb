# frozen_string_literal: true

# Builds fixtures/plain, then boots it in this process, linked, with its seeds in a database of its own.

require "fileutils"
require "open3"
require "tmpdir"

module PlainApp
  ROOT = File.expand_path("../../fixtures/plain", __dir__)
  EXECUTABLE = File.expand_path("../../exe/roundhouse", __dir__)
  SCRATCH = File.realpath(Dir.mktmpdir("roundhouse-spec"))

  owner = Process.pid
  at_exit { FileUtils.rm_rf(SCRATCH) if Process.pid == owner }

  # Only while it boots: the apps that other specs start must not inherit these.
  def self.with_environment(variables)
    saved = variables.to_h { |name, _| [name, ENV[name]] }
    ENV.update(variables)
    yield
  ensure
    ENV.update(saved)
  end

  with_environment(
    "RAILS_ENV" => "test", "ROUNDHOUSE_DIR" => "#{SCRATCH}/tree", "DATABASE_URL" => "sqlite3:#{SCRATCH}/test.sqlite3", "DISABLE_ROUNDHOUSE" => nil
  ) do
    output, status = Open3.capture2e(RbConfig.ruby, EXECUTABLE, "build", chdir: ROOT)
    raise "fixtures/plain did not build:\n#{output}" unless status.success?

    require "#{ROOT}/config/environment"
    ActiveRecord::Schema.verbose = false
    load "#{ROOT}/db/schema.rb"
    load "#{ROOT}/db/seeds.rb"
  end

  raise "fixtures/plain is not wholly linked: #{Roundhouse.status}" unless Roundhouse.status.linked? && Roundhouse.status.unlinked.empty?
end
