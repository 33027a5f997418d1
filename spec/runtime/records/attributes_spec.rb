# frozen_string_literal: true

require_relative "record_lanes"

RSpec.describe "a loaded record's attributes" do
  include_context "with the archive"

  describe "readers" do
    it "return one copy of a string, which can be changed in place" do
      values = in_both_lanes(skipping: :string) do
        record = item
        record.title << "!"
        [record.title.equal?(record.title), record.changes, record.title_before_type_cast]
      end
      expect(values).to eq([true, {"title" => %w[Café Café!]}, "Café"])
    end

    it "cast each column once, on a record with Rails' own variables in Rails' order" do
      values = in_both_lanes(skipping: %i[values internals params]) do
        item.then { |record| [record.instance_variables, record.to_param, record.pages, record.title.equal?(record.title), Marshal.dump(record.instance_variable_get(:@association_cache))] }
      end
      expect(values).to match([include(:@attributes, :@association_cache), "1", anything, true, anything])
    end

    it "keep a change in place out of the query cache" do
      expect(in_both_lanes(skipping: :string) { Archive::Record.cache { item(3).title.replace("y") && item(3).title.size } }).to eq(700)
    end

    it "go through enums, aliases, stores, coders, encryption and custom types" do
      values = in_both_lanes(skipping: %i[columns string]) { item.then { |record| %i[state filed? heading colour notes secret code price remark].map { |name| record.public_send(name) } } }
      expect(values).to eq(["filed", true, "Café", "red", {"a" => [1]}, "hidden", "abc", BigDecimal("1.01"), "none"])
    end

    it "read an unknown enum value as nil, and refuse an unknown label" do
      expect(in_both_lanes(skipping: :columns) { Archive::Item.update_all("state = 9") && [item.state] }).to eq([nil])
      expect(in_both_lanes(skipping: :columns) { item.state = "lost" }.first).to eq(ArgumentError)
    end

    it "fail to decrypt at the read, not at the load" do
      values = in_both_lanes(skipping: :columns) do
        Archive::Item.update_all("secret = 'plain'")
        record = item
        [record.title, (record.secret rescue $!.class)] # standard:disable Style/RescueModifier
      end
      expect(values).to eq(["Café", ActiveRecord::Encryption::Errors::Decryption])
    end

    it "keep what was assigned, before the cast" do
      values = in_both_lanes(skipping: :types) { item.tap { |record| record.pages = "abc" }.then { |record| [record.pages, record.pages_before_type_cast, record.changed?] << item(2).pages? } }
      expect(values).to eq([0, "abc", true, true])
    end
  end

  describe "casts" do
    it "read stored booleans" do
      expect(in_both_lanes(skipping: :boolean) { items.reload.first(3).map(&:lent) }).to eq([false, true, nil])
    end

    it "leave other values to Rails" do
      values = in_both_lanes(keeping: :boolean) { ["no", "", "0", "off", :f, 0.0, 1.0, 2, 0r].map { |value| ActiveModel::Type::Boolean.new.cast(value) } }
      expect(values).to eq([true, nil, false, false, false, true, true, true, true])
    end

    it "copy a string's bytes and encoding, and nothing else" do
      strings = ["", "é", "\xFF", "\xFF".b, "é".encode("UTF-16LE"), "".encode("UTF-32BE"), 1.to_s, "é" * 900, (+"a").tap { |text| text.instance_variable_set(:@mark, 1) }]
      copies = in_both_lanes(skipping: :string) { strings.map { |text| ActiveModel::Type::String.new.cast(text) } }
      expect(copies).to eq(strings)
      expect(copies.flat_map(&:instance_variables)).to be_empty
    end

    it "make a plain string of a safe one" do
      expect(in_both_lanes(keeping: :string) { ["<b>".html_safe, true, 1].map { |value| ActiveModel::Type::String.new.cast(value) } }.map(&:class)).to all(eq(String))
    end
  end

  describe "predicates and types" do
    it "are false for zero and for blank text" do
      expect(in_both_lanes(skipping: :types) { [item(1), item(2)].map { |record| [record.pages?, record.title?, record.heading?, record.lent?] } }).to eq([[false, true, true, false], [true, false, false, true]])
    end

    it "resolve aliases, and pass an unknown name to the block" do
      values = in_both_lanes(skipping: :types) do
        [:heading, "pages", :other, nil].flat_map { |name| [Archive::Item.type_for_attribute(name).type, Archive::Item.type_for_attribute(name) { |key| key }.then { |found| found.try(:type) || found }] }
      end
      expect(values).to eq([:text, :text, :integer, :integer, nil, "other", nil, ""])
    end

    it "follow an attribute that is declared later" do
      values = in_both_lanes(skipping: :key) do
        late = model
        before = late.type_for_attribute(:label).type
        late.attribute :label, :integer
        [before, late.type_for_attribute(:label).type, late.first.has_attribute?(:label)]
      end
      expect(values).to eq([:string, :integer, true])
    end

    it "call a model's own resolve_attribute_name" do
      renaming = model { def self.resolve_attribute_name(name) = super.downcase }
      expect(in_both_lanes(keeping: :types) { renaming.type_for_attribute(:LABEL).type }).to eq(:string)
    end
  end

  describe "names" do
    it "answer respond_to? and has_attribute?" do
      expect(in_both_lanes(skipping: :key) { item.then { |record| [record.respond_to?(:title), record.has_attribute?(:heading), record.has_attribute?("pages")] } }).to all(be(true))
      expect(in_both_lanes(keeping: :key) { item.then { |record| [record.has_attribute?(:remark), record.has_attribute?(:other), record.respond_to?(:other)] } }).to eq([true, false, false])
    end

    it "keep the order in which they were asked about, which shows after a save" do
      names = in_both_lanes(skipping: %i[key keys]) { Archive::Shelf.first.tap { |shelf| shelf.has_attribute?(:updated_at) }.attributes_before_type_cast.keys + Archive::Shelf.first.attribute_names }
      expect(names).to eq(%w[updated_at id label created_at id label created_at updated_at])
    end

    it "list only what was read as accessed" do
      expect(in_both_lanes(skipping: :key) { Archive::Shelf.first.tap { |shelf| shelf.label && shelf.has_attribute?(:label) && shelf.has_attribute?(:created_at) }.accessed_fields }).to eq(["label"])
    end

    it "include those that `becomes` adds" do
      expect(in_both_lanes(keeping: :keys) { item.becomes(Archive::Letter).attribute_names }).to include("postage")
    end

    it "come from any hash that `instantiate` is given" do
      names = in_both_lanes(skipping: :keys) { [{"label" => "a", "x" => 1}, {label: "a", x: 1}.with_indifferent_access].map { |row| Archive::Shelf.instantiate(row).attribute_names } }
      expect(names).to all(eq(%w[label x id]))
    end

    it "leave alone the list of a row that keeps one" do
      row = Class.new(Hash) { def keys = (@keys ||= super) }
      expect(in_both_lanes(skipping: :keys) { row["label" => "a"].then { |given| [Archive::Shelf.instantiate(given).attribute_names, given.keys] } }).to eq([%w[label id], %w[label]])
    end
  end

  describe "copies" do
    it "share attributes with a clone, and not with a dup" do
      values = in_both_lanes(skipping: :columns) do
        record = item
        record.clone.pages = 7
        copy = record.dup.tap { |dup| dup.title << "!" }
        [record.pages, record.title, copy.id, copy.created_at]
      end
      expect(values).to eq([7, "Café", nil, nil])
    end

    it "can be read once frozen or destroyed, but not written" do
      expect(in_both_lanes(skipping: :string) { [item.freeze, item.destroy].map { |record| [record.title, record.has_attribute?(:pages), record.created_at.year] } }).to all(eq(["Café", true, 2024]))
      expect(in_both_lanes(skipping: :columns) { item.freeze.title = "a" }.first).to eq(FrozenError)
    end

    it "outlive the paths" do
      record = lowered { item.tap(&:title) }
      on_stock { expect([record.update!(pages: 0), record.title, record.created_at]).to eq([true, "Café", Archive::STORED_AT]) }
    end
  end

  describe "serialising" do
    def read_shelves = [Archive::Shelf.first, Archive::Shelf.last].each { |shelf| shelf.label && shelf.created_at && shelf.updated_at && shelf.has_attribute?(:id) }

    [6.1, 7.1].each do |version|
      it "writes the same bytes in Marshal's format #{version}" do
        bytes = with_marshalling_format(version) { in_both_lanes(skipping: %i[loading zones]) { Marshal.dump(read_shelves) } }
        expect(bytes).not_to include("Roundhouse")
        expect(on_stock { Marshal.load(bytes).map(&:label) }).to eq(%w[Top Bottom])
      end
    end

    it "writes the same bytes through a model's own marshal_dump" do
      own = stub_const("Archive::Other", model { def marshal_dump = [@attributes] })
      own.first
      in_both_lanes(skipping: :loading) { Marshal.dump([own.first, *own.order(:id)]) }
    end

    it "writes the same bytes through a subclass's own marshal_dump" do
      stub_const("Archive::Poster", Class.new(Archive::Item) { def marshal_dump = %i[@values @additional_types].map { |name| @attributes.instance_variable_get(name) } })
      in_both_lanes(skipping: %i[loading each_class]) do
        items.where(id: [2, 5]).update_all(type: "Archive::Poster")
        Marshal.dump([item(2), *items.reload.grep(Archive::Poster)])
      end
    end

    it "writes the same YAML" do
      expect(YAML.unsafe_load(in_both_lanes(skipping: %i[columns zones]) { read_shelves.to_yaml }).map(&:created_at)).to all(eq(Archive::STORED_AT))
    end

    it "writes JSON in the result's order" do
      json = in_both_lanes(skipping: %i[columns keys]) { items.select(:price, :created_at, :lent).first.to_json }
      expect(json).to eq('{"price":"1.01","created_at":"2024-05-06T07:08:09.123Z","lent":false,"id":null,"remark":"none"}')
    end

    it "keeps the stored text for the cache version" do
      expect(in_both_lanes(skipping: :zones) { item.tap(&:updated_at).cache_version }).to eq("20240506070809123456")
    end
  end
end
