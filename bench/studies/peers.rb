# frozen_string_literal: true

# The blog under other ways to make Rails faster, and under roundhouse, each against stock Rails in turns of one run.
require_relative "subject"
require "roundhouse/app"
require "roundhouse/compare/lanes"

LANES = %i[stock minify minify_all herb lowered].freeze
ROUNDS = 30

Roundhouse::Compare::Lanes.open(Roundhouse::App.find) do |lanes|
  all = LANES.flat_map { |name| lanes.start([name], Roundhouse::Bench::Timer, Subject::OPTIONS, env: {"PEER" => name.name}) }
  all.each { |lane| lane.call(:turn, Subject.paths.map { 300 }) }
  rounds = Array.new(ROUNDS) { |round| all.rotate(round).to_h { |lane| [lane.name, lane.call(:turn, Subject.paths.map { 40 }).fetch(:pages)] } }

  LANES.each do |name|
    abort "A page failed under #{name}" unless rounds.last.fetch(name).all? { |page| page[:status] == 200 }
    seconds = ->(lane, &cost) { rounds.map { |round| round.fetch(lane).map(&cost) }.transpose.map(&:sum) }
    speedup = ->(&cost) { Subject.geometric_mean(seconds.call(:stock, &cost).zip(seconds.call(name, &cost)).map { |stock, own| stock / own }) }
    Subject::REPORT.puts format("%-12s %.2fx, and %.2fx outside garbage collection", name, speedup.call { _1[:seconds] }, speedup.call { _1[:seconds] - _1[:gc_seconds] })
  end
end
