# frozen_string_literal: true

require_relative "../bench/apps"

namespace :study do
  # Once for each environment, in the app that APP names.
  run = lambda do |study, *environments, app: ENV.fetch("APP", "blog"), requests: Bench.app(app).requests|
    script = File.expand_path("../bench/studies/#{study}.rb", __dir__)
    (environments.empty? ? [[]] : environments).each { |environment| Bench.build_and_run(app, "env", *environment, "ruby", script, *requests) }
  end
  both_lanes = [%w[DISABLE_ROUNDHOUSE=1], []]

  desc "Time the app with each fast path switched off alone (APP=blog, ONLY=REGEXP, BY=layer)"
  task(:ablation) { run.call("ablation") }

  desc "Count the calls at polymorphic sites, and YJIT's dynamic sends, side exits and ivar misses (APP=blog)"
  task(:shapes) { run.call("shapes", *both_lanes.map { |lane| [*lane, "RUBYOPT=--yjit-stats=quiet"] }) }

  desc "Under Puma: boot time, throughput and p99 by wrk, and the memory of four workers (APP=blog, WORKERS=0)"
  task(:served) { run.call("served", %w[DISABLE_ROUNDHOUSE=1]) }

  desc "Time the blog under rails-minify, Herb's optimiser and roundhouse"
  task(:peers) { run.call("peers", app: "peers") }

  desc "Time the blog's index with 10, 100 and 1,000 rows"
  task(:rows) { run.call("rows", *both_lanes, app: "blog", requests: %w[/articles /articles.json]) }
end
