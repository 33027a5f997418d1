# frozen_string_literal: true

require_relative "../bench/apps"

namespace :soak do
  desc "Serve 32 signed-in users at once under Puma, Pitchfork and Falcon, checking every response (SECONDS_EACH=20)"
  task(:servers) { Bench.build_and_run("production", "ruby", File.expand_path("../bench/soak/servers.rb", __dir__)) }

  desc "Serve varied requests in one process, and fail if its memory grows (REQUESTS=1000000)"
  task(:memory) { Bench.build_and_run("production", "ruby", File.expand_path("../bench/soak/memory.rb", __dir__)) }
end
