# frozen_string_literal: true

namespace :roundhouse do
  # Each runs in its own process: Rake has already loaded the app, in development unless told otherwise.
  {
    build: "Boot the app and write its lowered tree",
    check: "Show what is lowered, what is kept and why",
    compare: "Serve PATHS (separated by spaces) stock and lowered, and show any difference",
    bench: "Compare PATHS (separated by spaces), then time both lanes",
    profile: "Show where the time of PATHS (separated by spaces) goes"
  }.each do |command, description|
    desc description
    task command do
      paths = %i[compare bench profile].include?(command) ? ENV.fetch("PATHS", "").split : []
      system(RbConfig.ruby, Roundhouse::Boot::EXECUTABLE, command.name, *paths)
      exit($?.exitstatus || 2) unless $?.success?
    end
  end
end
