# frozen_string_literal: true

require "support/scene"
require "action_controller/test_case"

# `expect(scene("<%= link_to 'a', '/b' %>")).to match_stock.with_body('<a href="/b">a</a>').folded`
module Lanes
  # The source is the action's template. `files` are the other views.
  def scene(source = nil, files: {}, **)
    Scene.new(source ? files.merge("#{Scene::MAIN}.html.erb" => source) : files, **)
  end

  # Rails methods that only the slow way reaches, for each fast path.
  SLOW_WAY = {
    appends: [/ERBUtil#html_escape|ActiveSupport::SafeBuffer#to_s/],
    lookup: [/PathSet#find_all/],
    partials: [/PartialRenderer#initialize/],
    tags: [/TagBuilder#tag_option\z|#build_tag_values|#ensure_valid_html5_tag_name/],
    links: [/UrlHelper#convert_options_to_data_attributes/],
    identifiers: [/ModelNaming#convert_to_model/],
    urls: [/Journey::Format#evaluate/]
  }.freeze
end

# Serves a scene in both lanes, twice each, and compares status, headers, body, errors and SQL.
# It also insists on being told how the lowered lane got there:
#
#   .folded             a site method made the markup
#   .skipping(/Rails/)  stock called a method that matches, and the warm lowered lane did not
#   .fast(:urls, ...)   `skipping` for the usual slow way of each named path
#   .on_stock_rails     the case is one that roundhouse leaves to Rails
RSpec::Matchers.define :match_stock do
  chain(:with_body) { |body| @body = body }
  chain(:raising) { |klass, message = //| @raising = [klass, message] }
  chain(:folded) { @folded = true }
  chain(:skipping) { |*patterns| (@skipped ||= []).concat(patterns) }
  chain(:fast) { |*paths| (@skipped ||= []).concat(paths.flat_map { |path| Lanes::SLOW_WAY.fetch(path) }) }
  chain(:on_stock_rails) { @on_stock_rails = true }

  match(notify_expectation_failures: true) do |scene|
    raise ArgumentError, "say how the lowered lane runs: folded, skipping, fast or on_stock_rails" unless @folded || @skipped || @on_stock_rails

    stock_runs, lowered_runs = Array.new(2) { scene.stock }, Array.new(2) { scene.lowered }
    lowered_runs.zip(stock_runs) { |lowered, stock| expect(lowered.observed).to eq(stock.observed) }
    stock, lowered = stock_runs.last, lowered_runs.last

    if @raising
      errors = [stock.error, stock.error&.fetch(:cause)].compact
      expect(errors).to include(include(class: @raising[0], message: @raising[1]))
    else
      expect(stock.error).to be_nil
    end
    expect(stock.body).to(@body.is_a?(Regexp) ? match(@body) : eq(@body)) if @body

    expect(stock.calls.grep(/\ARoundhouse::Sites|\Aroundhouse:/)).to be_empty
    if @folded
      expect(lowered.calls.grep(/\ARoundhouse::Sites\./)).not_to be_empty, "no site method ran"
      expect(lowered.calls.grep(/Helper#(link_to|button_to|content_tag)\z/)).to be_empty
    end
    @skipped&.each do |pattern|
      expect(stock.calls.grep(pattern)).not_to be_empty, "stock Rails never called #{pattern.inspect}"
      expect(lowered.calls.grep(pattern)).to be_empty
    end
    true
  end
end

RSpec.configure { |config| config.include Lanes }
