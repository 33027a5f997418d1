# frozen_string_literal: true

require "socket"
require "tmpdir"

module Bench
  # A private, empty Redis on a free loopback port.
  module RedisServer
    HOST = "127.0.0.1"

    # Yields its URL, and stops it afterwards.
    def self.run
      port = TCPServer.open(HOST, 0) { |server| server.addr[1] }
      options = ["--bind", HOST, "--port", port.to_s, "--save", ""]

      Dir.mktmpdir do |directory|
        IO.popen(["redis-server", *options, {chdir: directory}]) do |log|
          # Its own word that it listens: a successful connection might be to whoever took the port first.
          log.find { _1.include?("Ready to accept connections") } or abort "Redis did not start on port #{port}."
          yield "redis://#{HOST}:#{port}/0"
        ensure
          Process.kill("TERM", log.pid)
          log.read
        end
      end
    end
  end
end
