# frozen_string_literal: true

# Every request has its own path, query, host, agent, language and cookie, so a cache without a bound would show.
report = $stdout.dup.tap { |stream| stream.sync = true }
$stdout.reopen(File::NULL)
require "./config/environment"
abort Roundhouse.status.to_s unless Roundhouse.status.linked?

total = Integer(ENV.fetch("REQUESTS", 1_000_000))
paths = ["/articles/%d.json", "/articles/new", "/articles/%d", "/up"]
sizes = (0...total).each_slice(total / 10).map do |numbers|
  numbers.each do |number|
    path = paths[number % paths.size].sub("%d", "#{1 + number % 3}-#{number}")
    headers = {"HTTP_USER_AGENT" => "Agent/#{number}", "HTTP_ACCEPT_LANGUAGE" => "x-#{number}", "HTTP_COOKIE" => "c#{number}=1", "REMOTE_ADDR" => "10.0.0.#{number % 250}"}
    status, _, body = Rails.application.call(Rack::MockRequest.env_for("https://h#{number}.example.com#{path}?p#{number}=1", headers))
    body.close
    abort "#{path} answered #{status}" unless status == 200
  end
  GC.start
  `ps -o rss= -p #{Process.pid}`.to_i.fdiv(1024).tap { |size| report.puts "#{numbers.last + 1} requests: #{size.round(1)} MB, #{GC.stat(:heap_live_slots)} objects" }
end

# Bounded caches fill, and the JIT warms, in the first part.
abort "Memory grew by more than 5% over the second half." if sizes.last > sizes[4] * 1.05
