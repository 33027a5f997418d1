# frozen_string_literal: true

require "roundhouse/reflection/classes"
require "support/plain_app"

RSpec.describe Roundhouse::Reflection::Classes do
  it "passes a deprecated constant without a warning" do
    deprecator = ActiveSupport::Deprecation.new.tap { |one| one.behavior = :raise }
    stub_const("OldName", ActiveSupport::Deprecation::DeprecatedConstantProxy.new("OldName", "String", deprecator))
    expect(described_class.new([]).describe([Article]) { {} }).to include("Article")
  end
end
