# frozen_string_literal: true

require "bundler/setup"
require "optparse"
require "tmpdir"
require "roundhouse/compare/lane_process"

# What a study is given: the arguments of `roundhouse bench`, in the app's folder.
module Subject
  OPTIONS = Roundhouse::Compare::Options.new.tap do |options|
    options.paths = OptionParser.new { |parser| options.define_on(parser) }.parse(ARGV)
    options.log_level = :info
  end
  # The app logs to standard output, which a timer discards.
  REPORT = $stdout.dup.tap { |stream| stream.sync = true }

  def self.paths = OPTIONS.paths

  # The app in this process, warm.
  def self.timer(warmup: 200)
    scratch, owner = Dir.mktmpdir("roundhouse"), Process.pid
    at_exit { FileUtils.rm_rf(scratch) if Process.pid == owner }
    $stdout.reopen(File::NULL)
    Roundhouse::Bench::Timer.new(Dir.pwd, scratch, OPTIONS).tap(&:boot).tap { |timer| timer.turn(paths.map { warmup }) }
  end

  def self.geometric_mean(values) = Math.exp(values.sum { |value| Math.log(value) } / values.size)

  def self.median(values) = values.sort[values.size / 2]
end
