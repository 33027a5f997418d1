# frozen_string_literal: true

require_relative "library_lanes"

RSpec.describe "Preloading" do
  include LibraryLanes

  def preload(records, associations, **) = records.tap { ActiveRecord::Associations::Preloader.new(records:, associations:, **).call }

  it "shares one parent among its owners, of whatever subclass" do
    authors = in_both_lanes(skipping: :loader_scope) do
      books = Library::Book.order(:id).preload(:author).to_a
      [books.map { |book| book.author&.name }, books[0].author.equal?(books[1].author)]
    end
    expect(authors).to eq([["Ann", "Ann", "Bo", nil], true])
  end

  it "reuses a target that is loaded" do
    same = in_both_lanes(skipping: :loader_scope) do
      books = Library::Book.where(author_id: 1).to_a
      books.first.author.equal?(preload(books, :author).last.author)
    end
    expect(same).to be(true)
  end

  it "matches keys of different types as strings" do
    expect(in_both_lanes(skipping: :loader_scope) { Library::Note.order(:id).preload(:author).map { |note| note.author&.name } }).to eq(["Bo", "Ann", "Ann", nil])
  end

  it "fills a record that is listed twice once, and each copy of a row" do
    sizes = in_both_lanes(skipping: :loader_scope) do
      ann = Library::Author.find(1)
      preload([ann, ann, Library::Author.find(1)], :books).map { |author| author.books.size }
    end
    expect(sizes).to eq([2, 2, 2])
  end

  it "loads each type of a polymorphic parent, and only the children that it has" do
    loaded = in_both_lanes(skipping: :loader_scope) do
      Library::Note.order(:id).preload(subject: :portrait).map { |note| [note.subject.class, note.subject&.association_cached?(:portrait)] }
    end
    expect(loaded).to eq([[Library::Author, true], [Library::Book, false], [Library::Novel, false], [NilClass, nil]])
  end

  it "runs the default scope for each tenant" do
    stars = in_both_lanes(skipping: :loader_scope) do
      [1, 2].map { |tenant| (Library.tenant = tenant) && Library::Book.preload(:reviews).find(1).reviews.map(&:stars) }
    end
    expect(stars).to eq([[5], [1]])
  end

  it "keeps records that were built, and passes strict loading on" do
    built, strict = in_both_lanes(skipping: :loader_scope) do
      ann = Library::Author.find(1).tap { |author| author.books.build }
      [preload([ann], :books).first.books.map(&:id), Library::Author.strict_loading.preload(:books).first.books.first.strict_loading?]
    end
    expect([built, strict]).to eq([[1, 2, nil], true])
  end

  it "loads by a composite key" do
    expect(in_both_lanes(skipping: :loader_scope) { Library::Copy.order(:id).preload(:shelf).map { |copy| copy.shelf&.id } }).to eq([[1, 1], [1, 2], nil])
  end

  it "raises for an association that the model lacks" do
    expect(in_both_lanes(skipping: []) { Library::Author.preload(:sequels).to_a }.first).to be(ActiveRecord::AssociationNotFoundError)
  end
end
