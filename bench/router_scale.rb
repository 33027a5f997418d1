# frozen_string_literal: true

# Times recognition alone, stock and lowered. Half of the routes are ordinary, and half are mounts, which Rails tries one by one.

require "rails"
require "action_controller/railtie"
require_relative "../lib/roundhouse/runtime"

linker = Roundhouse::Linker.new([Roundhouse::Runtime::Router::PATH]).tap(&:link)
abort "The router is not linked: #{linker.unlinked}" if linker.unlinked.any?

[20, 2000].each do |count|
  routes = ActionDispatch::Routing::RouteSet.new
  endpoint = ->(_) { [200, {}, []] }
  routes.draw { (count / 2).times { |n| [get("/items#{n}/:id", to: endpoint), mount(endpoint => "/engine#{n}", :as => "engine#{n}")] } }
  envs = Array.new(100) { |n| Rack::MockRequest.env_for("/items#{n % 10}/#{n}") }
  microseconds = lambda do
    Array.new(30) do
      started = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)
      envs.each { |env| routes.call(env.dup) }
      (Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) - started) * 1e6 / envs.size
    end.min
  end
  printf "%5d routes  stock %6.1f µs  lowered %6.1f µs\n", count, linker.suspend(&microseconds), microseconds.call
end
