# frozen_string_literal: true

require_relative "support/linked"

RSpec.describe "setting and validating a Sequel record" do
  include Linked

  let(:database) { Sequel.sqlite(keep_reference: false).tap { |db| db.run "CREATE TABLE items (id integer PRIMARY KEY, name text, size integer)" } }

  def model(&body)
    Class.new(Sequel::Model(database[:items])) do
      plugin :validation_helpers

      def name=(value)
        super(value&.strip)
      end

      def validate
        validates_presence %i[name size]
        validates_max_length 3, :name
        validates_min_length 2, :name, allow_nil: true, message: "is tiny"
        validates_includes 1..5, :size
      end

      class_exec(&body) if body
    end
  end

  def results(model)
    given = [{}, {"name" => " ab ", "size" => "2"}, {"name" => "", "size" => "x"}, {name: "long", size: 9}, {"name" => 1}]
    given.product([%w[name size], %i[name size], %w[name nothing], [1], Set["name"]], [nil, {missing: :raise}]).map do |hash, fields, options|
      outcome { model.new.set_fields(hash, fields, options).then { |item| [item.values, item.changed_columns, item.valid?, item.errors] } }
        .then { |result| result.inspect.gsub(/0x\h+/, "") }
    end
  end

  {
    "a plain model" => proc {},
    "one that skips missing fields" => proc { self.default_set_fields_options = {missing: :skip} },
    "one with its own messages" => proc { define_method(:default_validation_helpers_options) { |_| {message: "no", allow_blank: true} } },
    "one with its own way to set a column" => proc { define_method(:set_column_value) { |name, value| super(name, name.class.name) } }
  }.each do |kind, body|
    it "gives the same values and errors for #{kind}" do
      item = model(&body)
      expect(results(item)).to eq(on_stock { results(item) })
    end
  end

  it "calls the writers and the checks directly" do
    item = model { define_method(:validate) { validates_presence :size } }
    save = -> { item.new.set_fields({"name" => " a "}, %w[name]).tap(&:valid?) }
    expect(save.call).to have_attributes(name: "a", errors: {size: ["is not present"]})
    expect(on_stock { calls_in(&save) }).to include(:validatable_attributes)
    save.call
    expect(calls_in(&save)).to include(:writer).and satisfy { |calls| !calls.include?(:validatable_attributes) }
  end
end
