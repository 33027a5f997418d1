# frozen_string_literal: true

config = Rails.application.config
peer = ENV.fetch("PEER", "")

config.rails_minify.enabled = true if peer.start_with?("minify")

# With the parts that rails-minify calls experimental.
if peer == "minify_all"
  config.rails_minify.patches = true
  config.ar_minimizer.small_records = true
  config.as_minimizer.unroll_callbacks = true
  config.ap_minimizer.route_helpers = true
  config.ap_minimizer.views = true
end

if peer == "herb"
  require "herb/engine/visitors/optimize_visitor"
  ReActionView.config.intercept_erb = true
  ReActionView.config.engine.visitors.use(Herb::Engine::OptimizeVisitor.new)
end
