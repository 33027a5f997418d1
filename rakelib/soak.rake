# frozen_string_literal: true

require "bundler"

in_app = lambda do |*command|
  Bundler.with_original_env do
    [%w[roundhouse build], command].each { |arguments| system("bin/app", "production", *arguments) or exit($?.exitstatus || 2) }
  end
end

namespace :soak do
  desc "Serve 32 signed-in users at once under Puma, Pitchfork and Falcon, checking every response (SECONDS_EACH=20)"
  task(:servers) { in_app.call("ruby", File.expand_path("../bench/soak/servers.rb", __dir__)) }

  desc "Serve varied requests in one process, and fail if its memory grows (REQUESTS=1000000)"
  task(:memory) { in_app.call("ruby", File.expand_path("../bench/soak/memory.rb", __dir__)) }
end
