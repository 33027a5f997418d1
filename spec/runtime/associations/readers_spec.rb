# frozen_string_literal: true

require_relative "bookshop_lanes"

RSpec.describe "From a record to its associations" do
  include BookshopLanes

  def ann = Bookshop::Author.find(1)

  def variables(object) = object.instance_variables.map { |name| [name, object.instance_variable_get(name).class] }

  it "reads a loaded target again without asking Rails whether it is stale" do
    book, author = Bookshop::Book.find(1).tap(&:author), ann.tap(&:portrait)
    expect(in_both_lanes(skipping: %i[cache staleness]) { [book.author.name, author.portrait.id] }).to eq ["Ann", 1]
  end

  it "makes associations, proxies and their relations with Rails' variables in Rails' order" do
    in_both_lanes(skipping: %i[cache relation]) do
      author = ann
      [author.books, author.titled_books, author.books.scope, author.association(:books), author.books.to_a.first.association(:author)]
        .map { |object| [object.class.inspect, variables(object), Bookshop::Titles === object] }
    end
  end

  it "sets an inverse whose key matches in one step, and leaves a key that must change to Rails" do
    in_both_lanes(skipping: :keys) { describe_loaded(ann.tap { |author| author.books.load }) }
    moved = in_both_lanes(skipping: []) do
      [3, 4].map { |id| ann.association(:books).set_inverse_instance(Bookshop::Book.find(id)).then { |book| [book.changes, book.author.name] } }
    end
    expect(moved).to eq [[{"author_id" => [2, 1]}, "Ann"], [{"author_id" => [nil, 1]}, "Ann"]]
  end

  it "raises for a name that is no association" do
    expect(in_both_lanes(skipping: []) { ann.association(:sequels) }.first).to be ActiveRecord::AssociationNotFoundError
  end

  it "calls a record's own overrides during a preload" do
    calls = in_both_lanes(skipping: []) do
      seen = []
      spy = Module.new { %i[association _read_attribute].each { |name| define_method(name) { |key, &block| (seen << key) && super(key, &block) } } }
      ActiveRecord::Associations::Preloader.new(records: [ann.extend(spy)], associations: :books).call
      seen.uniq
    end
    expect(calls).to eq [:books, "id"]
  end

  it "calls a patch to what an inverse sets" do
    targets = []
    with_method(ActiveRecord::Associations::BelongsToAssociation, :target=, proc { |record| (targets << record.name) && super(record) }) { ann.books.load }
    expect(targets).to eq %w[Ann Ann]
  end
end
