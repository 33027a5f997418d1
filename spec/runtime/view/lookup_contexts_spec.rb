# frozen_string_literal: true

require "support/call_lanes"
require "support/rendering"

RSpec.describe "a new lookup context" do
  include CallLanes
  include Rendering

  def details(given = {}) = ActionView::LookupContext.new([], given).instance_variable_get(:@details).to_a

  it "has Rails' details, for the current locale and the settings of the moment" do
    with_locales(:en, :de) do
      expect(I18n.with_locale(:de) { kept { details } }.assoc(:locale).last).to start_with(:de).and end_with(:en)
    end
    with_setting(ActionView::Base, :default_formats, nil) { expect(kept { details }.assoc(:formats).last).to include(:css) }
    expect(kept { details(formats: [:json], other: 1) }.assoc(:formats).last).to eq [:json]
  end

  it "runs none of Rails' blocks, until one is exchanged" do
    blocks = ActionView::LookupContext::Accessors::DEFAULT_PROCS
    original, runs = blocks[:variants], 0
    TracePoint.new(:b_call) { runs += 1 }.enable(target: original) { [details, Roundhouse.stock { details }] }
    expect(runs).to eq 1
    blocks[:variants] = proc { [:phone] }
    expect(details.assoc(:variants).last).to eq [:phone]
  ensure
    blocks[:variants] = original
  end
end
