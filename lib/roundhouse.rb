# frozen_string_literal: true

require_relative "roundhouse/version"
require_relative "roundhouse/error"
require_relative "roundhouse/boot"
require_relative "roundhouse/railtie" if defined?(Rails::Railtie)

# Makes an unchanged Rails app faster. docs/architecture.md shows how the parts fit.
module Roundhouse
  @boot = Boot.new

  #: () -> Boot
  def self.boot = @boot

  # A Roda app's settings. A Rails app has `config.roundhouse`.
  #: () -> Hash[Symbol, untyped]
  def self.options = @options ||= {}

  # What is linked in this process, and why the rest is not.
  #: () -> Status
  def self.status = boot.status

  # Runs the block on stock Rails. Other threads do too, for as long as it lasts.
  #: [T] () { () -> T } -> T
  def self.stock(&block)
    linker = boot.linker
    linker ? linker.suspend(&block) : yield
  end
end
