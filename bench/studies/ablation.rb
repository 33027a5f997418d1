# frozen_string_literal: true

# What each fast path is worth: the app with that one switched off, against the app with all of them, outside garbage collection.
# BY=layer switches off a layer at a time, and BY=all those that ONLY matches together.
require_relative "subject"

ROUNDS = Integer(ENV.fetch("ROUNDS", 16))
TURN_SECONDS = 0.06
# YJIT compiles a method on its 30th call, or its 120th in a large app. Most run many times in a request.
WARM_SECONDS = Float(ENV.fetch("WARM_SECONDS", 1.5))

timer = Subject.timer
cost = ->(turn) { turn[:pages].map { |page| (page[:seconds] - page[:gc_seconds]) / page[:requests] } }
pace = cost.call(timer.turn(Subject.paths.map { 10 }))
counts, warming = [TURN_SECONDS, WARM_SECONDS].map { |seconds| pace.map { |each| (seconds / pace.size / each).ceil } }

# A fork with these paths off, which takes a turn whenever it is asked.
start = lambda do |paths|
  (asked, ask), (answers, answer) = Array.new(2) { IO.pipe(binmode: true) }
  Sequel::DATABASES.each(&:disconnect) if defined?(Sequel) # Active Record reconnects after a fork by itself.
  pid = fork do
    ask.close
    Roundhouse.boot.linker.suspend(paths) do
      timer.turn(warming)
      answer.write(Marshal.dump(timer.turn(counts))) while asked.read(1)
    end
    exit!
  end
  [asked, answer].each(&:close)
  [pid, -> { ask.write(".") && Marshal.load(answers) }]
end

chosen = Roundhouse::Runtime::PATHS.select { |path| path.linked? && path.name.match?(ENV.fetch("ONLY", "")) }
# The stages of middleware have no module of their own.
layers = Roundhouse::Runtime::MODULES.to_h { |mod| [mod::PATH, mod.const_source_location(:PATH).first[%r{/runtime/(\w+)}, 1]] }
groups = chosen.group_by { |path| {"layer" => layers.fetch(path, "middleware"), "all" => "together"}.fetch(ENV["BY"], path.name) }
{"(none, for the noise)" => [], **groups}.each do |name, paths|
  forks = [start.call([]), start.call(paths)]
  forks.each { |_, turn| turn.call }
  rounds = Array.new(ROUNDS) { forks.map { |_, turn| turn.call } }
  slowdown = Subject.median(rounds.map { |with, without| Subject.geometric_mean(cost.call(without).zip(cost.call(with)).map { |off, on| off / on }) })
  objects = rounds.last.map { |turn| turn[:pages].sum { |page| page[:objects].fdiv(page[:requests]) } / pace.size }
  Subject::REPORT.puts format("%-28s %+6.1f%% time %+8.0f objects", name, (slowdown - 1) * 100, objects.last - objects.first)
  forks.each { |pid, _| Process.kill(:KILL, pid) && Process.wait(pid) }
end
