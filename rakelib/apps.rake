# frozen_string_literal: true

require "bundler"
require_relative "../bench/apps"

Bench::APPS.each_key do |name|
  {"compare" => "serve its pages stock and lowered", "bench" => "time its pages stock and lowered"}.each do |command, purpose|
    desc "Build #{name}, then #{purpose}"
    task "#{command}:#{name}" do
      # The app has a bundle of its own.
      Bundler.with_original_env do
        [["build"], [command, *Bench.app(name).requests]].each do |arguments|
          system("bin/app", name, "roundhouse", *arguments) or exit($?.exitstatus || 2)
        end
      end
    end
  end
end
