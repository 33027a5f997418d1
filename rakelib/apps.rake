# frozen_string_literal: true

require_relative "../bench/apps"

Bench::APPS.each_key do |name|
  {"compare" => "serve its pages stock and lowered", "bench" => "time its pages stock and lowered", "profile" => "profile its pages"}.each do |command, purpose|
    desc "Build #{name}, then #{purpose}"
    task("#{command}:#{name}") { Bench.build_and_run(name, "roundhouse", command, *Bench.app(name).requests) }
  end

  desc "Build #{name}, then compare its pages and submit their forms"
  task("compare:#{name}:forms") { Bench.build_and_run(name, "roundhouse", "compare", "--forms", *Bench.app(name).requests) }
end

desc "Build blog, then time its writes"
task("bench:blog:writes") { Bench.build_and_run("blog", "roundhouse", "bench", "--writes", File.expand_path("bench/blog/writes.rb")) }
