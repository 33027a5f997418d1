# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "assigning attributes" do
  include CallLanes

  let(:model) do
    stub_const("Form", Class.new do
      include ActiveModel::AttributeAssignment

      attr_writer :width

      def calls = (@calls ||= [])

      %w[first second].each { |name| define_method(:"#{name}=") { |value| calls << [name, value.succ] } }
    end)
  end

  def assigned(attributes, klass = model) = klass.new.tap { |form| form.assign_attributes(attributes) }.calls

  it "calls the writers in order, with a name that it has made before" do
    expect(kept { assigned({"second" => 1, :first => 2}) }).to eq [["second", 2], ["first", 3]]
    reached = false
    TracePoint.new(:call) { reached = true }.enable(target: model.instance_method(:_roundhouse_stock__assign_attribute)) { assigned({"second" => 1}) }
    expect(reached).to be false
  end

  it "tells a writer's own error from a missing or private writer" do
    assigned({first: 1, width: 1})
    hiding = stub_const("HidingForm", Class.new(model) { private :width= })
    expect(kept { outcome { assigned({first: nil}) } }.first).to eq NoMethodError
    expect(kept { outcome { assigned({width: 1}, hiding) } }).to eq [ActiveModel::UnknownAttributeError, "unknown attribute 'width' for HidingForm."]
    [{"absent" => 1}, {1 => 2}, {"\xFF" => 1}].each { |attributes| expect_same_outcome { assigned(attributes) } }
  end
end
