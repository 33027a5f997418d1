# frozen_string_literal: true

require "etc"
require "fileutils"
require "tmpdir"

# Private database servers for the adapter specs. Each starts on first use, listens on a socket in
# a temporary folder only, and stops when the specs end.
#
#   Databases::NAMES.each do |name|
#     context "on #{name}" do
#       before { Model.establish_connection(Databases.config(name) || skip("#{name} is not installed")) }
module Databases
  NAMES = %i[sqlite postgresql mysql].freeze
  CACHE = File.join(ENV.fetch("XDG_CACHE_HOME") { File.join(Dir.home, ".cache") }, "roundhouse")
  STARTUP_SECONDS = 120

  @configs = {}

  class << self
    # Nil when the server or its driver is not installed.
    def config(name) = @configs.fetch(name) { @configs[name] = __send__(name) }

    private

    def sqlite = {adapter: "sqlite3", database: ":memory:"}

    def postgresql
      initdb = program("initdb", *Dir["/usr/lib/postgresql/*/bin"], "#{CACHE}/postgresql/bin")
      return unless initdb && driver?("pg")

      folder = scratch
      # PostgreSQL refuses to run as root.
      user = Process.uid.zero? ? Etc.getpwnam("nobody").then { |nobody| {uid: nobody.uid, gid: nobody.gid} } : {}
      FileUtils.chown(user[:uid], user[:gid], folder)
      options = {chdir: folder, out: File::NULL, err: File::NULL, **user}
      system(initdb, "--no-sync", "--auth=trust", "--username=specs", "--encoding=UTF8", "--locale=C", "data", **options, exception: true)
      serve(folder, "INT", File.join(File.dirname(initdb), "postgres"), "-D", "data", "-F", "-h", "", "-k", folder, **options)
      wait_for(PG::Error) { PG.connect(host: folder, user: "specs", dbname: "postgres").close }
      {adapter: "postgresql", host: folder, username: "specs", database: "postgres"}
    end

    def mysql
      mysqld = program("mysqld", "#{CACHE}/mysql/bin")
      return unless mysqld && driver?("trilogy")

      folder = scratch
      socket = File.join(folder, "socket")
      command = [mysqld, "--no-defaults", "--user=#{Etc.getpwuid.name}", "--datadir=#{folder}/data", "--performance-schema=off", "--skip-log-bin"]
      system(*command, "--initialize-insecure", out: File::NULL, err: File::NULL, exception: true)
      serve(folder, "KILL", *command, "--skip-networking", "--mysqlx=off", "--socket=#{socket}", "--innodb-flush-log-at-trx-commit=0", %i[out err] => File::NULL)
      wait_for(Trilogy::Error) { Trilogy.new(socket:, username: "root").tap { |client| client.query("CREATE DATABASE specs") }.close }
      {adapter: driver?("mysql2") ? "mysql2" : "trilogy", socket:, username: "root", database: "specs"}
    end

    def program(name, *folders)
      (ENV["PATH"].split(File::PATH_SEPARATOR) + folders).map { |folder| File.join(folder, name) }.find { |path| File.executable?(path) }
    end

    def driver?(name) = Gem.loaded_specs.key?(name) && require(name).then { true }

    def scratch = Dir.mktmpdir("roundhouse-db")

    def serve(folder, signal, *command, **)
      owner, server = Process.pid, spawn(*command, **)
      at_exit do
        next unless Process.pid == owner

        Process.kill(signal, server)
        Process.wait(server)
        FileUtils.rm_rf(folder)
      end
    end

    def wait_for(refusal)
      deadline = Process.clock_gettime(Process::CLOCK_MONOTONIC) + STARTUP_SECONDS
      begin
        yield
      rescue refusal, SystemCallError
        raise if Process.clock_gettime(Process::CLOCK_MONOTONIC) > deadline

        sleep 0.1
        retry
      end
    end
  end
end
