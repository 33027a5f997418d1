# frozen_string_literal: true

require "support/rendering"

RSpec.describe "the structured event at the start of a render" do
  include Rendering

  before { skip "this Rails has no structured events" unless Rails.respond_to?(:event) }

  it "is not worked out while nothing wants it" do
    expect(scene("page")).to match_stock.with_body("page").skipping(/StructuredEventSubscriber::Utils#from_rails_root/)
  end

  it "is sent in debug mode" do
    page = action_scene(signed("scenes/show.html.erb")) do
      names = []
      subscriber = Class.new { define_method(:emit) { |event| names << event[:name] } }.new
      Rails.event.subscribe(subscriber)
      Rails.event.with_debug { render_to_string }
      render plain: names.first
    ensure
      Rails.event.unsubscribe(subscriber)
    end
    expect(page).to match_stock.with_body("action_view.render_start").on_stock_rails
  end
end
