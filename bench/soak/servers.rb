# frozen_string_literal: true

require "tmpdir"
require_relative "visitor"

# Starts each server on a port of its own, and lets every seeded user loose on it at once.
servers = {
  "Puma, 16 threads" => ->(port, _) { %W[puma --config - --threads 16:16 --bind tcp://127.0.0.1:#{port}] },
  "Puma, 2 workers" => ->(port, _) { %W[puma --config - --workers 2 --preload --threads 8:8 --bind tcp://127.0.0.1:#{port}] },
  "Pitchfork, reforking" => lambda do |port, folder|
    File.write("#{folder}/pitchfork.rb", "worker_processes 2\nrefork_after [50, 200]\n")
    %W[pitchfork --config-file #{folder}/pitchfork.rb --listen 127.0.0.1:#{port}]
  end,
  "Falcon" => ->(port, _) { %W[falcon serve --count 1 --bind http://127.0.0.1:#{port}] }
}
seconds = Float(ENV.fetch("SECONDS_EACH", 20))

servers.each do |name, command|
  Dir.mktmpdir("roundhouse-soak") do |folder|
    port = TCPServer.open("127.0.0.1", 0) { |socket| socket.addr[1] }
    server = spawn({"RAILS_MAX_THREADS" => "32"}, *command.call(port, folder), %i[out err] => "#{folder}/log")
    Visitor.wait_for(port)
    counts = Array.new(32) { |number| Thread.new { Visitor.new(port, number).browse(seconds) } }.map(&:value)

    lines = File.read("#{folder}/log").scan(/roundhouse: .*/).uniq
    abort "#{name} did not run lowered: #{lines}" unless lines.size == 1 && lines.first.start_with?("roundhouse: linked")
    puts "#{name}: #{counts.sum} responses, each with its own user's data only"
  rescue
    warn File.readlines("#{folder}/log").last(20)
    raise
  ensure
    Process.kill(:INT, server)
    Process.wait(server)
  end
end
