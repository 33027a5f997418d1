# frozen_string_literal: true

namespace :bench do
  desc "Time the compiler on generated apps of 20,000, 200,000 and 1,000,000 lines"
  task compiler: :compile do
    [20_000, 200_000, 1_000_000].each { |lines| ruby "bench/compiler_scale.rb", lines.to_s, verbose: false }
  end

  desc "Time the router among 20 routes and among 2,000"
  task router: :compile do
    ruby "--yjit", "bench/router_scale.rb", verbose: false
  end
end
