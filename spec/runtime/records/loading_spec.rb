# frozen_string_literal: true

require_relative "record_lanes"

RSpec.describe "loading records" do
  include_context "with the archive"

  def events_of(&)
    events = []
    ActiveSupport::Notifications.subscribed(->(event) { events << event.payload.except(:exception_object) }, "instantiation.active_record", &)
    events
  end

  it "makes the same records from a known layout" do
    expect(in_both_lanes(skipping: %i[loading columns]) { Archive::Shelf.find_by_sql("SELECT * FROM archive_shelves ORDER BY id") }.map(&:label)).to eq(%w[Top Bottom])
  end

  it "returns an array that the caller may change" do
    result = Archive::Record.lease_connection.select_all("SELECT *, 1 AS one FROM archive_shelves")
    expect(in_both_lanes(skipping: :loading) { [Archive::Shelf._load_from_sql(result).clear, Archive::Shelf._load_from_sql(result).size] }).to eq([[], 2])
  end

  it "leaves an empty result to Rails" do
    expect(in_both_lanes(keeping: :loading) { events_of { Archive::Shelf.find_by_sql("SELECT * FROM archive_shelves WHERE id = 9") } }.pluck(:record_count)).to eq([]).or eq([0])
  end

  it "sends the instantiation event" do
    expect(in_both_lanes(skipping: :loading) { events_of { items.reload } }).to eq([{record_count: 5, class_name: "Archive::Item"}])
  end

  it "runs the caller's block, after_find and after_initialize in that order, one record at a time" do
    log = []
    logging = model do
      after_initialize { log << [:initialize, id] }
      after_find { log << [:find, id] }
    end
    steps = in_both_lanes(skipping: :loading) do
      logging.find_by_sql("SELECT * FROM archive_shelves ORDER BY id") { |record| log << [:block, record.id] }
      log.slice!(0..)
    end
    expect(steps).to eq([[:block, 1], [:find, 1], [:initialize, 1], [:block, 2], [:find, 2], [:initialize, 2]])
  end

  it "puts a callback's error in the event" do
    failing = model { after_find { raise "no" } }
    expect(in_both_lanes(skipping: :loading) { events_of { suppress(RuntimeError) { failing.first } } }).to match([include(exception: %w[RuntimeError no])])
  end

  describe "a partial select" do
    it "raises for a reader, and not for read_attribute" do
      values = in_both_lanes(skipping: :columns) { shelves.select(:id).first.then { |shelf| [shelf.read_attribute(:label), shelf.respond_to?(:label), shelf.has_attribute?(:label)] } }
      expect(values).to eq([nil, false, false])
      expect(in_both_lanes(skipping: :columns) { shelves.select(:id).first.label }).to match([ActiveModel::MissingAttributeError, /'label'/])
    end

    it "has a nil id, listed after what was selected" do
      expect(in_both_lanes(skipping: %i[columns keys]) { items.select(:pages, :title).first.attributes }.to_a).to eq([["pages", 0], ["title", "Café"], ["id", nil], ["remark", "none"]])
    end

    it "tells two orders of the same columns apart" do
      values = in_both_lanes(skipping: :columns) { [%i[id pages], %i[pages id]].map { |names| items.select(*names).last.then { |last| [last.id, last.pages] } } }
      expect(values).to eq([[5, 0], [5, 0]])
    end

    it "takes the last of two columns with one name" do
      expect(in_both_lanes(skipping: :columns) { shelves.select("label, id, 'other' AS label").first.attributes }.to_a).to eq([["label", "other"], ["id", 1]])
    end

    it "casts a column that is no attribute by the result's type" do
      values = in_both_lanes(skipping: :loading) { shelves.select("id, 1+1 AS two, created_at AS made").first.then { |shelf| [shelf.two, shelf.two?, shelf.made] } }
      expect(values).to start_with(2, true)
    end
  end

  describe "what it keeps" do
    def kept = RecordLanes::RECORDS::Layouts.instance_variable_get(:@by_types).values.flatten

    it "is bounded" do
      lowered do
        Archive::Item.column_names.permutation(2).first(40).each { |names| items.select(*names).first }
        expect(kept.size).to eq(RecordLanes::RECORDS::Layouts::EACH_MODEL)
      end
    end

    it "holds no name that is an expression" do
      lowered do
        [shelves, shelves.select("id, 'private'")].each(&:first)
        expect(kept.map(&:columns)).to eq([%w[id label created_at updated_at]])
      end
    end
  end

  describe "a migration under a live process" do
    let(:connection) { Archive::Record.lease_connection }
    let(:drawers) { model("archive_drawers") }

    def rebuild(definitions, values)
      connection.execute("DROP TABLE IF EXISTS archive_drawers")
      connection.execute("CREATE TABLE archive_drawers (#{definitions})")
      connection.execute("INSERT INTO archive_drawers VALUES (#{values})")
      connection.clear_cache!
    end

    def migrating(**ways)
      in_both_lanes(**ways) do
        rebuild("id integer PRIMARY KEY, a varchar, b varchar", "1, 'A', '2'")
        drawers.reset_column_information
        drawers.define_attribute_methods
        before = drawers.first
        yield
        [before, drawers.first].map(&:attributes)
      end
    end

    it "follows columns that move" do
      expect(migrating(skipping: :columns) { rebuild("id integer PRIMARY KEY, b varchar, a varchar", "1, '2', 'A'") }).to all(eq("id" => 1, "a" => "A", "b" => "2"))
    end

    it "follows a column that goes and one that comes" do
      expect(migrating(skipping: :loading) { rebuild("id integer PRIMARY KEY, c varchar, b varchar", "1, 'C', '2'") }.last).to eq("id" => 1, "c" => "C", "b" => "2")
    end

    it "takes a new type once the schema is reloaded, and leaves older records theirs" do
      records = migrating(skipping: :keys) do
        rebuild("id integer PRIMARY KEY, a varchar, b integer", "1, 'A', 2")
        drawers.reset_column_information
      end
      expect(records.pluck("b")).to eq(["2", 2])
    end

    it "stops treating a column as an attribute once it is ignored" do
      records = migrating(skipping: :keys) { drawers.ignored_columns = drawers.ignored_columns.empty? ? ["b"] : [] }
      expect(records.map(&:size)).to contain_exactly(2, 3)
    end
  end

  describe "overrides" do
    it "hands the result's types to a model's own instantiate_instance_of" do
      seen = nil
      overriding = model { define_singleton_method(:instantiate_instance_of) { |klass, row, types, &block| super(klass, row, seen = types, &block) } }
      expect(in_both_lanes(keeping: :loading) { [overriding.first.label, seen.keys] }.first).to eq("Top")
    end

    it "sees an override that comes later" do
      late = model("archive_items") { self.inheritance_column = :code }
      lowered do
        2.times { late.where(code: nil).to_a }
        late.define_singleton_method(:instantiate) { |*| :own }
        expect(late.find_by_sql("SELECT * FROM archive_items WHERE id > 3")).to eq(%i[own own])
      end
    end

    it "calls a model's own _read_attribute, init_internals and readers" do
      overriding = model do
        def _read_attribute(name) = (name == "label") ? super.upcase : super

        def label = "#{super}#{@mark}"

        private def init_internals = super.tap { @mark = "!" }
      end
      expect(in_both_lanes(skipping: :columns) { overriding.first.label }).to eq("TOP!")
    end
  end

  describe "inheritance" do
    def retype(type) = Archive::Item.where(id: 2).update_all(type:)

    it "finds each type's class once, without listing descendants" do
      classes = in_both_lanes(skipping: %i[each_class descendants]) { items.reload.map(&:class) }
      expect(classes).to eq([Archive::Item, Archive::Letter, Archive::Postcard, Archive::Map, Archive::Letter])
    end

    it "gives each row its subclass's attributes" do
      expect(in_both_lanes(skipping: :descendants) { [item(1), item(3)].map { |record| record.has_attribute?(:postage) } }).to eq([false, true])
    end

    it "casts a column that only a subclass declares as Rails does" do
      expect(in_both_lanes(skipping: :descendants) { items.select("*, '7' AS postage").second.postage }.to_i).to eq(7)
    end

    it "takes a blank type for the model itself" do
      expect(in_both_lanes(skipping: :each_class) { retype(" ") && items.reload.to_a.second.class }).to eq(Archive::Item)
    end

    %w[String Archive::Shelf Archive::Record Archive Kernel].each do |type|
      it "refuses a stored type of #{type}" do
        error = in_both_lanes(skipping: :loading) { retype(type) && items.reload }
        expect(error).to eq([ActiveRecord::SubclassNotFound, "Invalid single-table inheritance type: #{type} is not a subclass of Archive::Item"])
      end
    end

    it "refuses a sibling, a missing class and a constant that is no class" do
      expect(in_both_lanes(keeping: :descendants) { Archive::Letter.new(type: "Archive::Map") }.first).to eq(ActiveRecord::SubclassNotFound)
      expect(in_both_lanes(skipping: :loading) { retype("Archive::Gone") && item(2) }).to match([ActiveRecord::SubclassNotFound, /failed to locate/])
      expect(in_both_lanes(skipping: :loading) { retype("RUBY_VERSION") && item(2) }.first).to eq(NoMethodError)
    end

    it "follows a constant that is replaced" do
      lowered do
        retype("Archive::Parcel")
        2.times { expect(stub_const("Archive::Parcel", Class.new(Archive::Item))).to equal(items.reload.to_a.second.class) }
      ensure
        retype("Archive::Letter")
      end
    end

    it "asks a model's own discriminate_class_for_record about every row" do
      choosing = model("archive_items") do
        def self.discriminate_class_for_record(row) = row["id"].even? ? Archive::Map : Archive::Postcard
      end
      classes = in_both_lanes(skipping: %i[columns each_class]) { choosing.where(type: "Archive::Letter").order(:id).map(&:class) }
      expect(classes).to eq([Archive::Map, Archive::Postcard])
    end

    it "obeys a model's own descendants" do
      base = stub_const("Archive::Sealed", model("archive_items") { def self.descendants = super.clear })
      stub_const("Archive::Hidden", Class.new(base))
      expect(in_both_lanes(keeping: :descendants) { retype("Archive::Hidden") && base.find(2) }.first).to eq(ActiveRecord::SubclassNotFound)
    end
  end
end
