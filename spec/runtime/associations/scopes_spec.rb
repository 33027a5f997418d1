# frozen_string_literal: true

require "active_support/testing/time_helpers"
require_relative "bookshop_lanes"

RSpec.describe "Association scopes" do
  include BookshopLanes
  include ActiveSupport::Testing::TimeHelpers

  def ann = Bookshop::Author.find(1)

  it "builds Rails' scope for every association of every record, saved or new" do
    scopes = in_both_lanes(skipping: :scope) do
      Bookshop::MODELS.flat_map do |model|
        [*model.all, model.new].product(model.reflect_on_all_associations).filter_map do |owner, reflection|
          association = owner.association(reflection.name)
          next if !association.klass || association.disable_joins

          [describe_scope(association.scope), describe_scope(association.send(:association_scope)), association.extensions]
        end
      end
    end
    expect(scopes.size).to be > 150
  end

  it "runs a scope's body each time, so it follows the clock" do
    titles = in_both_lanes(skipping: :scope) { [2030, 2045].map { |year| travel_to(Time.utc(year)) { ann.recent_books.map(&:title) } } }
    expect(titles).to eq([["Zed"], []])
  end

  it "runs the default scope of the target for each tenant" do
    stars = in_both_lanes(skipping: :scope) do
      [1, 2].map { |tenant| (Bookshop.tenant = tenant) && [Bookshop::Book.find(1).reviews.map(&:stars), ann.reviews.map(&:stars).sort] }
    end
    expect(stars).to eq([[[5], [3, 5]], [[1], [1]]])
  end

  it "raises what a default scope raises, as soon as the proxy is made" do
    error = in_both_lanes(skipping: []) do
      Bookshop.tenant = nil
      Bookshop::Book.find(1).reviews
    end
    expect(error).to eq([KeyError, "no tenant"])
  end

  it "applies a default scope that is written as a method" do
    expect(in_both_lanes(skipping: :scope) { Bookshop::Book.find(1).genres.map(&:name) }).to eq(%w[Crime Verse])
  end

  it "lets a scope take a default scope's condition away" do
    expect(in_both_lanes(skipping: :scope) { Bookshop::Book.find(1).all_reviews.map(&:stars) }).to eq([5, 1])
  end

  it "gives the owner to a scope that takes one" do
    expect(in_both_lanes(skipping: :scope) { Bookshop::Author.order(:id).map { |author| author.namesakes.ids } }).to eq([[1], [], []])
  end

  it "extends the proxy and its relations" do
    titles = in_both_lanes(skipping: :scope) { [ann.titled_books, ann.extended_books].map { |books| [books.titles, books.where(id: 2).titles] } }
    expect(titles).to all(eq([%w[Ann Zed], ["Zed"]]))
  end

  it "aliases a table that a chain meets twice" do
    sql, names = in_both_lanes(skipping: :scope) { [ann.pupils_pupils.to_sql, ann.pupils_pupils.map(&:name)] }
    expect(sql).to include('WHERE "pupils_pupils_pupils"."mentor_id" = 1')
    expect(names).to eq(["Cy"])
  end

  it "gives new records the owner's key and the scope's values" do
    attributes = in_both_lanes(skipping: :scope) { Bookshop::Author.find(2).build_photo_attachment.attributes.compact }
    expect(attributes).to eq("name" => "photo", "record_id" => 2, "record_type" => "Bookshop::Author")
  end

  it "builds a scope's conditions with the model's own predicate handlers as Rails does" do
    year = Struct.new(:number)
    stub_const("Bookshop::Almanac", Class.new(Bookshop::Record) { self.table_name = "books" })
    Bookshop::Almanac.predicate_builder.register_handler(year, ->(column, value) { column.eq(value.number) })
    stub_const("Bookshop::Compiler", Class.new(Bookshop::Record) { self.table_name = "authors" })
    Bookshop::Compiler.has_many :almanacs, -> { where(year: year.new(1990)) }, foreign_key: :author_id

    ids = in_both_lanes(skipping: :scope) { Bookshop::Compiler.find(1).almanacs.ids }
    expect(ids).to eq((ActiveRecord.version >= "8.0") ? [1] : [])
  end

  it "calls a model's own `unscoped`" do
    with_method(Bookshop::Chapter.singleton_class, :unscoped, proc { |&block| block ? super(&block) : super().where(title: "Two") }) do
      expect(in_both_lanes(skipping: :scope) { Bookshop::Book.find(1).chapters.pluck(:title) }).to eq(["Two"])
    end
  end

  it "leaves the scope to Rails while a gem has patched one of its steps" do
    ActiveRecord::Associations::AssociationScope.prepend(patch = Module.new)
    with_method(patch, :last_chain_scope, proc { |*arguments| super(*arguments).where(id: 2) }) do
      expect(in_both_lanes(skipping: []) { ann.books.where(year: 0..).ids }).to eq([2])
    end
    expect(in_both_lanes(skipping: :scope) { ann.books.ids }).to eq([1, 2])
  end
end
