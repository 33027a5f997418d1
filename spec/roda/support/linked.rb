# frozen_string_literal: true

# These specs run in the bundle of fixtures/roda_blog, which has no Rails. This links the paths in their own process.
ENV["RACK_ENV"] = "production"
%w[roda sequel sequel/adapters/sqlite roda/plugins/render roda/plugins/partials roda/plugins/route_csrf sequel/plugins/validation_helpers roundhouse/setup roundhouse/runtime].each { |name| require name }
Roundhouse::FrontEnd.current.add_late_paths

module Linked
  LINKER = Roundhouse::Linker.new(Roundhouse::Runtime::PATHS).tap(&:link)

  def on_stock(&) = LINKER.suspend(&)

  # The names of the Ruby methods that the block calls, with repeats.
  def calls_in(&)
    [].tap { |names| TracePoint.new(:call) { |point| names << point.method_id }.enable(&) }
  end

  def outcome
    yield
  rescue => error
    [error.class, error.message]
  end
end
