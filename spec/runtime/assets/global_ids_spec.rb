# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "to_gid_param" do
  include CallLanes

  direct = /URI::GID.build/

  before { stub_const("Shelf::Book", Struct.new(:id) { include GlobalID::Identification }) }

  def param(uri) = Base64.urlsafe_encode64(uri, padding: false)

  it "encodes a record's app, class and id" do
    expect(scene("<% @records.each do |record| %><%= probe record.to_gid_param %><% end %>", assigns: {records: [Article.new(id: 7), Shelf::Book.new("a-1")]}))
      .to match_stock.skipping(direct).with_body(%w[Article/7 Shelf::Book/a-1].map { |path| %(String(US-ASCII) "#{param("gid://plain/#{path}")}") }.join)
  end

  it "makes a URI that is like GlobalID's in every part, and shares nothing with the next" do
    parts = ->(id) { Shelf::Book.new(id).to_global_id.uri.then { |uri| uri.instance_variables.map { |name| [name, uri.instance_variable_get(name)] } } }
    parts.call(1).to_h.values_at(:@model_name, :@model_id, :@path).each { |text| text << "!" }
    expect(lowered(skipping: /URI::Generic#initialize/) { parts.call(70) }.to_h).to include("@path": "/Shelf::Book/70", "@model_id": "70")
    [-1, "a b", [1, 2], nil].each { |id| expect_same_outcome { parts.call(id) } }
  end

  it "shares strings between two ids only where GlobalID does" do
    expect(Marshal.load(kept { Marshal.dump([1, 2].map { |id| Shelf::Book.new(id).to_global_id }) }).map(&:model_id)).to eq %w[1 2]
    expect(kept { Shelf::Book.new(1).to_global_id.app.equal?(GlobalID.app) }).to be false
  end

  it "leaves escaping, composite ids and options to GlobalID" do
    source = %(<%= Shelf::Book.new("a b/é").to_gid_param %> <%= Shelf::Book.new([1, 2]).to_gid_param %> <%= Shelf::Book.new(1).to_gid_param(app: "x", y: 1) %>)
    expect(scene(source)).to match_stock.on_stock_rails
      .with_body(%w[plain/Shelf::Book/a+b%2F%C3%A9 plain/Shelf::Book/1/2 x/Shelf::Book/1?y=1].map { |uri| param("gid://#{uri}") }.join(" "))
  end

  it "raises for a record with no id" do
    expect(scene("<%= Article.new.to_gid_param %>")).to match_stock.on_stock_rails.raising(URI::GID::MissingModelIdError)
  end

  it "obeys an override of to_global_id" do
    Shelf::Book.define_method(:to_global_id) { |options = {}| super(options.merge(tenant: 1)) }
    expect(scene("<%= Shelf::Book.new(1).to_gid_param %>")).to match_stock.on_stock_rails.with_body(param("gid://plain/Shelf::Book/1?tenant=1"))
  end
end
