# frozen_string_literal: true

require_relative "../bench/apps"

namespace :soak do
  desc "Serve 32 signed-in users at once under Puma, Pitchfork and Falcon, checking every response (SECONDS_EACH=20)"
  task(:servers) { Bench.build_and_run("production", "ruby", File.expand_path("../bench/soak/servers.rb", __dir__)) }

  desc "Serve varied requests in one process, and fail if its memory grows (REQUESTS=1000000)"
  task(:memory) { Bench.build_and_run("production", "ruby", File.expand_path("../bench/soak/memory.rb", __dir__)) }

  desc "Fuzz the native parsers of a request's text against Rails (FUZZ_RUNS=300000 inputs each, FUZZ_SEED=random)"
  task fuzz: :compile do
    settings = {"FUZZ_RUNS" => ENV.fetch("FUZZ_RUNS", "300000"), "FUZZ_SEED" => ENV.fetch("FUZZ_SEED") { rand(1_000_000).to_s }}
    sh settings, "rspec", "spec/native/fuzz_spec.rb"
  end
end
