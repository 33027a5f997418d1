# frozen_string_literal: true

require "etc"
require "fileutils"
require "tmpdir"

module Bench
  # A private, empty PostgreSQL on a socket in a temporary folder.
  module PostgresServer
    # Yields the variables by which a client finds it, and stops it afterwards.
    def self.run
      programs = [*ENV["PATH"].split(":"), *Dir["/usr/lib/postgresql/*/bin"]].find { File.executable?("#{_1}/pg_ctl") } or abort "PostgreSQL is not installed."
      # It refuses to run as root.
      user = Process.uid.zero? ? Etc.getpwnam("nobody").then { {uid: _1.uid, gid: _1.gid} } : {}

      Dir.mktmpdir do |folder|
        FileUtils.chown(user[:uid], user[:gid], folder)
        control = ->(*arguments) { system("#{programs}/pg_ctl", "--pgdata=data", *arguments, chdir: folder, out: File::NULL, exception: true, **user) }
        control.call("init", "--options=--no-sync --auth=trust --username=bench --encoding=UTF8 --locale=C")
        control.call("start", "--log=log", "--options=-F -h '' -k #{folder}")
        begin
          yield({"PGHOST" => folder, "PGPORT" => nil, "PGUSER" => "bench", "PGDATABASE" => "postgres", "PATH" => "#{ENV["PATH"]}:#{programs}"})
        ensure
          control.call("stop", "--mode=immediate")
        end
      end
    end
  end
end
