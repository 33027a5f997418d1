# frozen_string_literal: true

require "bundler"
require "json"
require "open3"

# Every Ruby with every Rails. Racks, JITs and Bootsnap are spread so that each meets every Ruby and every Rails that it can.
cells = [
  %w[3.3 7.2 2.2 yjit bootsnap], %w[3.3 8.0 3.2 none bootsnap], %w[3.3 8.1 3.2 yjit plain],
  %w[3.4 7.2 3.2 none plain], %w[3.4 8.0 2.2 yjit plain], %w[3.4 8.1 2.2 none bootsnap],
  %w[4.0 7.2 3.2 zjit bootsnap], %w[4.0 8.0 3.2 zjit plain], %w[4.0 8.1 2.2 zjit plain], %w[4.0 8.1 3.2 none plain], %w[4.0 8.1 3.2 yjit bootsnap]
].to_h do |ruby, rails, rack, jit, loader|
  environment = {
    "ROUNDHOUSE_RUBY" => ruby, "ROUNDHOUSE_RAILS" => rails, "ROUNDHOUSE_RACK" => rack, "RUBYOPT" => ("--#{jit}" unless jit == "none"),
    "PLAIN_WITHOUT_YJIT" => ("1" unless jit == "yjit"), "PLAIN_BOOTSNAP" => ("1" if loader == "bootsnap")
  }
  ["ruby#{ruby}-rails#{rails}-rack#{rack}-#{jit}-#{loader}", environment]
end

# A cell must not pass by keeping everything, so its lowered lane has to link every path.
compare = lambda do |environment|
  output, status = Open3.capture2e(environment, "bin/run", "bundle", "exec", "rake", "compare:plain")
  passed = status.success? && output.match?(/^Lowered lane: linked \d+ fast paths$/)
  puts passed ? output.lines.last(2) : output
  passed
end

run = lambda do |check|
  chosen = cells.select { |name, _| name.include?(ENV.fetch("CELL", "")) }
  abort "No cell's name has #{ENV["CELL"]}. The cells: #{cells.keys.join(", ")}" if chosen.empty?

  failed = Bundler.with_unbundled_env { chosen.reject { |name, environment| puts("==> #{name}") || check.call(environment) } }
  abort "Failed: #{failed.keys.join(", ")}" if failed.any?
end

desc "Compare fixtures/plain and run the specs on each supported Ruby, Rails, Rack and JIT (CELL=PART_OF_NAME)"
task :matrix do
  run.call(->(environment) { compare.call(environment) && system(environment.except("PLAIN_BOOTSNAP"), "bin/test", "specs") })
end

namespace :matrix do
  desc "Only compare fixtures/plain in each cell"
  task(:compare) { run.call(compare) }

  desc "Print the cells' names as JSON"
  task(:cells) { puts JSON.generate(cells.keys) }
end
