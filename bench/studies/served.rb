# frozen_string_literal: true

# The app under Puma, stock and lowered: boot, throughput and p99 by wrk, and the memory of four forked workers.
require "net/http"
require_relative "subject"

# One Puma, on a port of its own.
class Server
  HOST = "127.0.0.1"

  attr_reader :boot_seconds

  def self.run(*arguments)
    server = new(*arguments)
    yield server
  ensure
    server&.stop
  end

  def initialize(lane, headers, *options)
    @headers = headers
    @port = TCPServer.open(HOST, 0) { |socket| socket.addr[1] }
    started = Process.clock_gettime(Process::CLOCK_MONOTONIC)
    environment = {"DISABLE_ROUNDHOUSE" => ("1" if lane == :stock)}
    @pid = spawn(environment, "puma", "--config", "-", "--threads", "3:3", "--bind", "tcp://#{HOST}:#{@port}", *options, %i[out err] => File::NULL)
    Subject.paths.each { |path| visit(path) }
    @boot_seconds = Process.clock_gettime(Process::CLOCK_MONOTONIC) - started
  end

  # Requests a second, and the 99th percentile in milliseconds.
  def load(path, seconds, connections: 3)
    options = @headers.flat_map { |name, value| ["--header", "#{name}: #{value}"] }
    report = IO.popen(["wrk", "-t1", "-c#{connections}", "-d#{seconds}s", "--timeout", "20s", "--latency", *options, "http://#{HOST}:#{@port}#{path}"], &:read)
    abort report if report.include?("Non-2xx")
    amount, unit = report.match(/99%\s+([\d.]+)(\w+)/).captures
    [Float(report[%r{Requests/sec:\s+(\S+)}, 1]), Float(amount) * {"us" => 0.001, "ms" => 1, "s" => 1000}.fetch(unit)]
  end

  # Of the master and its workers, with each shared page divided among them.
  def pss_megabytes
    pids = [@pid, *Dir["/proc/#{@pid}/task/*/children"].flat_map { |file| File.read(file).split }]
    pids.sum { |pid| File.read("/proc/#{pid}/smaps_rollup")[/^Pss:\s+(\d+)/, 1].to_i } / 1024
  end

  def stop = Process.kill(:INT, @pid) && Process.wait(@pid)

  private

  def visit(path)
    response = Net::HTTP.start(HOST, @port) { |http| http.get(path, @headers) }
    abort "#{path} answered #{response.code}" unless response.code == "200"
  rescue Errno::ECONNREFUSED
    abort "Puma did not start" if Process.wait(@pid, Process::WNOHANG)
    sleep 0.01
    retry
  end
end

LANES = %i[stock lowered].freeze
WARM_SECONDS = Integer(ENV.fetch("WARM_SECONDS", 4))
CLUSTER = ENV.key?("WORKERS") ? ["--workers", ENV.fetch("WORKERS"), "--preload"] : []

# The servers share this process's secret, so they accept its cookies.
sandbox = Roundhouse::Compare::Sandbox.for(Dir.pwd, scratch = Dir.mktmpdir("roundhouse"), Subject::OPTIONS)
$stdout.reopen(File::NULL)
sandbox.boot
browser = sandbox.signed_in_browser.tap { |signed_in| 2.times { signed_in.get(Subject.paths.first) } }
request_headers = browser.headers.merge("Host" => browser.last_env["HTTP_HOST"], "Cookie" => browser.last_env["HTTP_COOKIE"], "X-Forwarded-Proto" => "https").compact
FileUtils.rm_rf(scratch)

boots = Array.new(5) { LANES.map { |lane| Server.run(lane, request_headers, &:boot_seconds) } }.transpose.map { |times| Subject.median(times) }
Subject::REPORT.puts format("Boot and the first hit on each page: %.2f s stock, %.2f s lowered", *boots)

Server.run(:stock, request_headers, *CLUSTER) do |stock|
  Server.run(:lowered, request_headers, *CLUSTER) do |lowered|
    Subject.paths.product([stock, lowered]) { |path, server| server.load(path, WARM_SECONDS) }
    ratios = Subject.paths.map do |path|
      rounds = Array.new(3) { [stock, lowered].map { |server| server.load(path, 2) }.transpose.flatten }
      figures = rounds.transpose.map { |values| Subject.median(values) }
      Subject::REPORT.puts format("%-34s %6.0f and %6.0f a second; p99 %6.1f and %6.1f ms", path, *figures)
      [figures[1] / figures[0], figures[3] / figures[2]]
    end
    Subject::REPORT.puts format("Geometric means, lowered over stock: %.2fx the requests, %.2fx the p99", *ratios.transpose.map { |all| Subject.geometric_mean(all) })
  end
end

sizes = LANES.map do |lane|
  Server.run(lane, request_headers, "--workers", "4", "--preload") do |server|
    Subject.paths.each { |path| server.load(path, WARM_SECONDS * 2, connections: 12) }
    server.pss_megabytes
  end
end
Subject::REPORT.puts format("PSS of a master and four warm workers: %d MB stock, %d MB lowered", *sizes)
