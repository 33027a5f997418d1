# frozen_string_literal: true

require "support/databases"
require_relative "archive"

# Runs a block on stock Rails and with only the record paths linked, and compares what it returns or raises.
module RecordLanes
  RECORDS = Roundhouse::Runtime::Records
  PATHS = %i[Loading Subclasses Names Types Casts Timestamps Readers Internals Params].map { |name| RECORDS.const_get(name)::PATH }

  # What only the slow way calls.
  SLOW_WAY = {
    loading: "ActiveRecord::Querying#_load_from_sql",
    columns: Roundhouse::RailsVersion.indexed_rows? ? "ActiveRecord::Result#indexed_rows" : "ActiveRecord::Querying#_load_from_sql",
    each_class: "ActiveRecord::Persistence::ClassMethods#instantiate",
    descendants: "ActiveSupport::DescendantsTracker#descendants",
    key: "ActiveModel::LazyAttributeSet#key?",
    keys: "ActiveModel::LazyAttributeSet#keys",
    values: "ActiveModel::LazyAttributeSet#fetch_value",
    internals: "ActiveRecord::Core#init_internals",
    params: "ActiveRecord::Integration#to_param",
    types: "ActiveModel::AttributeMethods::ClassMethods#resolve_attribute_name",
    boolean: "ActiveModel::Type::Boolean#cast_value",
    string: "ActiveModel::Type::String#cast_value",
    zones: "DateAndTime::Zones#in_time_zone"
  }.freeze

  def on_stock(&) = Roundhouse.boot.linker.suspend(Roundhouse::Runtime::PATHS, &)

  def lowered
    Roundhouse.boot.linker.suspend(Roundhouse::Runtime::PATHS - PATHS) do
      expect(Roundhouse.boot.linker.unlinked.slice(*PATHS.map(&:name))).to be_empty
      yield
    end
  end

  # Each lane runs the block cold and then warm, and rolls back what it writes. Returns the block's value, or `[class, message]` of its error.
  # `skipping` names the slow ways that stock takes and the warm lowered lane must not; `keeping`, those that both take.
  def in_both_lanes(skipping: [], keeping: [], &block)
    skipped, kept = [skipping, keeping].map { |ways| SLOW_WAY.fetch_values(*ways) }
    raise ArgumentError, "say how the lowered lane runs" if (skipped + kept).empty?

    run = -> { [outcome(&block), *slow_ways_in { outcome(&block) }] }
    *expected, stock_calls = on_stock(&run)
    *actual, lowered_calls = lowered(&run)
    expect(actual.map { |value| exactly(value) }).to eq(expected.map { |value| exactly(value) })
    expect(stock_calls).to include(*skipped, *kept)
    expect(lowered_calls & (skipped + kept)).to match_array(kept)
    actual.last
  end

  # A value as data that is equal only if class, order, encoding and zone are.
  def exactly(value)
    case value
    when ActiveRecord::Base then [value.class, exactly(value.attributes)]
    when Hash then [value.class, exactly(value.to_a)]
    when Array then value.map { |element| exactly(element) }
    when String then [value.class, value.b, value.encoding, value.frozen?]
    when ActiveSupport::TimeWithZone then [value.time_zone.name, value.period, value.inspect, value.utc?, value.dst?, exactly(value.utc)]
    when Time then [value.to_a, value.subsec, value.utc_offset, value.utc?, value.inspect, Marshal.dump(value)]
    else [value.class, value]
    end
  end

  def with_marshalling_format(version)
    before = ActiveRecord::Marshalling.format_version
    ActiveRecord::Marshalling.format_version = version
    yield
  ensure
    ActiveRecord::Marshalling.format_version = before
  end

  private

  def outcome
    value = nil
    Archive::Record.transaction do
      value = yield
      raise ActiveRecord::Rollback
    end
    value
  rescue => error
    [error.class, error.message.gsub(/0x\h+/, "0x")]
  end

  # A specialised definition has the name and the owner of Rails' own, so only its file tells them apart.
  def slow_ways_in(&)
    calls = Set.new
    trace = TracePoint.new(:call) do |point|
      next if point.path.include?("/lib/roundhouse/") || (point.method_id == :indexed_rows && point.self.empty?)

      calls << [point.defined_class, point.method_id]
    end
    value = trace.enable(target_thread: Thread.current, &)
    [value, calls.map { |owner, name| "#{owner.name}##{name}" }]
  end
end

RSpec.shared_context "with the archive" do |database = :sqlite|
  include RecordLanes

  before(:context) { Archive.open(Databases.config(database) || skip("#{database} is not installed")) }

  let(:items) { Archive::Item.order(:id) }
  let(:shelves) { Archive::Shelf.order(:id) }

  def item(id = 1) = Archive::Item.find(id)

  # A model of its own, for an example that overrides something.
  def model(table = "archive_shelves", &body)
    Class.new(Archive::Record) do
      self.table_name = table
      define_singleton_method(:name) { "Archive::Other" }
      class_eval(&body) if body
    end
  end
end
