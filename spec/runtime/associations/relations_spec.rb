# frozen_string_literal: true

require_relative "bookshop_lanes"

RSpec.describe "Making relations" do
  include BookshopLanes

  def model_of_books(&body)
    stub_const("Bookshop::Volume", Class.new(Bookshop::Record)).tap do |model|
      model.table_name = "books"
      model.inheritance_column = nil
      model.class_eval(&body) if body
    end
  end

  it "makes and copies a relation that Marshal writes as it does Rails'" do
    in_both_lanes(skipping: %i[relation copy spawn]) do
      [Bookshop::Author.all, Bookshop::Author.all.load.clone, Bookshop::Author.where(name: "Ann").order(:code)].map do |relation|
        [relation.instance_variables, relation.loaded?, describe_scope(relation), Marshal.load(Marshal.dump(relation)).to_sql]
      end
    end
  end

  it "leaves the relation that it copies as it was" do
    all = Bookshop::Author.all
    expect([all.where(id: 1).order(:id).values.keys, all.values]).to eq [%i[where order], {}]
  end

  it "names another table as Rails does" do
    in_both_lanes(skipping: :references) do
      [
        Bookshop::Book.joins(:author).where(author: {name: "Ann"}), Bookshop::Book.joins(:author).where("authors" => {id: [1, 2], code: nil}),
        Bookshop::Book.where(books_genres: {genre_id: "1"}), Bookshop::Book.where(books: {year: 1..}), Bookshop::Book.where(chapters: {}),
        Bookshop::Author.joins(books: :chapters).where(books: {chapters: {title: "One"}}), Bookshop::Author.includes(:novels).where(books: {id: 2})
      ].map { |relation| describe_scope(relation) }
    end
  end

  it "keeps an eager load's columns until the model's change" do
    volumes = model_of_books { belongs_to :author }
    read = -> { volumes.eager_load(:author).order(:id).map { |volume| [volume.attributes, volume.author&.name] } }
    read.call
    expect(observe(&read).calls).not_to include BookshopLanes::SLOW_WAY.fetch(:columns)
    volumes.ignored_columns = %w[year]
    expect(in_both_lanes(skipping: [], &read).dig(0, 0)).not_to include "year"
    volumes.attribute_aliases = {"title" => "author_code"}
    expect(observe(&read).sql).to eq(Roundhouse.stock { observe(&read).sql })
  end

  it "calls an override of how a model's relations start or are reset" do
    volumes, calls = model_of_books, []
    volumes.where(id: 1).order(:id)
    volumes.relation_delegate_class(ActiveRecord::Relation).class_eval do
      define_method(:initialize) { |*args, **options| (calls << :initialize) && super(*args, **options) }
      define_method(:reset) { (calls << :reset) && super() }
    end
    volumes.where(id: 1).order(:id)
    expect(calls).to eq %i[initialize reset reset]
  end

  describe "a model's traits" do
    it "stand in for its settings" do
      calls = Array.new(2) { observe { Bookshop::Author.where(name: "Ann") } }.last.calls
      expect(calls.include?(BookshopLanes::SLOW_WAY.fetch(:settings))).to eq ActiveRecord::VERSION::MAJOR < 8
    end

    it "follow each assignment, also to a superclass" do
      volumes = model_of_books
      editions = Class.new(volumes)
      read = -> { editions.order(:id).first.then { |edition| [edition.id, edition.strict_loading?] } }
      expect { volumes.strict_loading_by_default = true }.to change(&read).to([1, true])
      expect { volumes.class_eval { default_scope { where(year: 2040) } } }.to change(&read).to([2, true])
      expect { editions.alias_attribute :name, :title }.to change { editions.where(name: "Zed").to_sql }.to(include('"title"'))
      expect { volumes.belongs_to :author }.to change { editions.where(author: 1).to_sql }.to(include('"author_id"'))
      expect { volumes.inheritance_column = :type }.to change { outcome { volumes.all.to_a.size } }.to(include(ActiveRecord::SubclassNotFound))
    end

    it "follow a change of table or key" do
      volumes = model_of_books
      expect { volumes.table_name = "chapters" }.to change { volumes.where(id: 1).order(:id).map(&:title) }.from(["Ann"]).to(["One"])
      expect { volumes.primary_key = "title" }.to change { volumes.where(id: 1).first.id }.to("One")
    end

    it "give way to a reader that is overridden later" do
      volumes = model_of_books.tap(&:first)
      answers = [true, false]
      volumes.define_singleton_method(:strict_loading_by_default) { answers.shift }
      expect(volumes.order(:id).first(2).map(&:strict_loading?)).to eq [true, false]
    end
  end
end
