# frozen_string_literal: true

require "support/call_lanes"
require "support/rendering"

RSpec.describe "the keys of lookup details" do
  include CallLanes
  include Rendering

  let(:keys) { ActionView::LookupContext::DetailsKey }

  def details(**changes) = {locale: [:en], formats: [:html], variants: [], handlers: [:erb], **changes}

  it "are the very objects that Rails keeps" do
    cases = [details, details(formats: %i[html json]), details(formats: %i[json html]), details(locale: [], variants: [:en]), details(variants: :any), details(variants: ["a"])]
    share = expect_same_outcomes(cases, slow: keys.method(:_roundhouse_stock_details_cache_key)) { |each| keys.details_cache_key(each).object_id }
    expect(share).to eq 1
  end

  it "take in a format once it is registered, and start again when Rails clears its own" do
    in_own_process do
      expect(keys.details_cache_key(details(formats: %i[late html])).formats).to eq [:html]
      Mime::Type.register("text/x-late", :late)
      before = keys.details_cache_key(details(formats: %i[late html]))
      expect(before.formats).to eq %i[late html]

      keys.clear
      expect(keys.details_cache_key(details(formats: %i[late html]))).not_to be before
    end
  end
end
