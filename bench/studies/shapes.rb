# frozen_string_literal: true

# How many receiver classes each call site meets, and what that costs YJIT. It reports on the lane that it is run in.
require_relative "subject"

# YJIT chains this many classes at a site before it falls back to a dynamic send.
CHAIN = 5
REQUESTS = 20
COUNTERS = {
  "dynamic sends" => %i[num_send_dynamic], "side exits" => %i[side_exit_count],
  "ivar misses" => %i[num_getivar_megamorphic num_setivar_megamorphic]
}.freeze

timer = Subject.timer(warmup: 300)
requests = Subject.paths.size * (REQUESTS + 1)
before = RubyVM::YJIT.runtime_stats
timer.turn(Subject.paths.map { REQUESTS })
after = RubyVM::YJIT.runtime_stats

# Last, since tracing throws YJIT's code away.
class_of = Kernel.instance_method(:class)
sites = Hash.new { |all, site| all[site] = Hash.new(0).compare_by_identity }
trace = TracePoint.new(:call, :c_call) do |point|
  from = caller_locations((point.event == :call) ? 2 : 1, 1).first
  receiver = point.self
  sites[[from.path, from.lineno, point.callee_id]][(Module === receiver) ? receiver : class_of.bind_call(receiver)] += 1
end
timer.define_singleton_method(:repeat) { |*arguments| trace.enable { super(*arguments) } }
timer.turn(Subject.paths.map { 1 })

calls = ->(classes) { sites.values.select { |seen| classes.cover?(seen.size) }.sum { |seen| seen.values.sum } / Subject.paths.size }
share = ->(classes) { "#{calls.call(classes)} (#{(100.0 * calls.call(classes) / calls.call(1..)).round(1)}%)" }
figures = {"calls" => calls.call(1..), "at polymorphic sites" => share.call(2..CHAIN), "at megamorphic sites" => share.call((CHAIN + 1)..)}
COUNTERS.each { |name, counters| figures[name] = counters.sum { |counter| after.fetch(counter) - before.fetch(counter) } / requests }
Subject::REPORT.puts "#{Roundhouse.status.linked? ? "Lowered" : "Stock"}, for each request: #{figures.map { |name, value| "#{value} #{name}" }.join(", ")}. " \
  "YJIT's code: #{(after.fetch(:code_region_size) / 1e6).round(1)} MB"
