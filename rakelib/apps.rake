# frozen_string_literal: true

require_relative "../bench/apps"

Bench::APPS.each_key do |name|
  {"compare" => "serve its pages stock and lowered", "bench" => "time its pages stock and lowered"}.each do |command, purpose|
    desc "Build #{name}, then #{purpose}"
    task("#{command}:#{name}") { Bench.build_and_run(name, "roundhouse", command, *Bench.app(name).requests) }
  end
end
