# frozen_string_literal: true

require_relative "bookshop_lanes"

RSpec.describe "Association readers" do
  include BookshopLanes

  def ann = Bookshop::Author.find(1)

  def book(id = 1) = Bookshop::Book.find(id)

  it "loads what Rails loads for every association of every record" do
    loaded = in_both_lanes(skipping: []) do
      Bookshop::MODELS.flat_map do |model|
        model.reflect_on_all_associations.flat_map do |reflection|
          model.all.map { |owner| [outcome { Array.wrap(owner.public_send(reflection.name)).size }, describe_loaded(owner)] }
        end
      end
    end
    expect(loaded.map(&:first).tally).to include(0, 1, 2)
  end

  it "reads each plain kind from Rails' cached statement, with no relation to merge" do
    found = in_both_lanes(skipping: %i[statement scope defaults]) do
      [book.author.name, book(2).coded_author.name, ann.portrait.id, ann.books.map(&:id), ann.novels.map(&:id), ann.notes.map(&:id),
        Bookshop::Note.find(3).subject.title, Bookshop::Entry.find(2).item.name, Bookshop::Copy.find(2).shelf.id]
    end
    expect(found).to eq(["Ann", "Bo", 1, [1, 2], [2], [1], "Zed", "Bo", [1, 2]])
  end

  it "reads a collection through one model from Rails' cached statement, unless a default scope must run" do
    expect(in_both_lanes(skipping: %i[statement defaults]) { [ann.chapters.map(&:id), ann.pupils_pupils.map(&:id), ann.book_notes.map(&:id)] })
      .to eq [[1, 2, 3], [3], [2, 3]]
    %i[reviews genres recent_chapters noted_books].each do |name|
      expect(observe { ann.public_send(name).load }.calls).to include BookshopLanes::SLOW_WAY.fetch(:statement)
    end
  end

  it "sends no query for a nil key, and loads again when the key changes" do
    names = in_both_lanes(skipping: :statement) do
      anonymous = book(4)
      [nil, 1, 2, 2**70].map { |id| anonymous.tap { anonymous.author_id = id }.author&.name }
    end
    expect(names).to eq([nil, "Ann", "Bo", nil])
  end

  it "follows a change of polymorphic type" do
    classes = in_both_lanes(skipping: :statement) do
      note = Bookshop::Note.find(1)
      [note.subject.class, note.tap { note.subject_type = "Bookshop::Book" }.subject.class]
    end
    expect(classes).to eq([Bookshop::Author, Bookshop::Book])
  end

  it "raises when the key was not selected" do
    expect(in_both_lanes(skipping: []) { Bookshop::Book.select(:id).first.author }.first).to be(ActiveModel::MissingAttributeError)
  end

  it "keeps the key that the owner had when the target was loaded, for later queries" do
    ids = in_both_lanes(skipping: :statement) do
      author = ann
      author.coded_books.load
      author.code = "b"
      [author.coded_books.where(year: 0..).ids, author.coded_books.reload.ids]
    end
    expect(ids).to eq([[1], [2, 3]])
  end

  it "sets the inverse of loaded and queried records" do
    same = in_both_lanes(skipping: (ActiveRecord.version >= "8.1.4") ? %i[statement inverse] : :statement) do
      author = ann
      [author.books.first.author, author.books.to_a.last.author, author.portrait.author].map { |found| found.equal?(author) }
    end
    expect(same).to all(be(true))
  end

  it "sets no inverse on a queried record of another owner" do
    names = in_both_lanes(skipping: :scope) { ann.books.unscope(:where).order(:id).map { |found| found.association(:author).target&.name } }
    expect(names).to eq(["Ann", "Ann", nil, nil])
  end

  it "counts built records in `size` but not in `count`" do
    counts = in_both_lanes(skipping: %i[scope defaults]) { ann.books.tap(&:build).then { |books| [books.size, books.count, books.to_a.size] } }
    expect(counts).to eq([3, 2, 3])
  end

  it "raises on a strict load, but not on a count" do
    count, error = in_both_lanes(skipping: :scope) { ann.tap(&:strict_loading!).books.then { |books| [books.count, outcome { books.to_a }] } }
    expect([count, error.first]).to eq([2, ActiveRecord::StrictLoadingViolationError])
  end

  it "passes strict loading of N+1 queries on to a collection's records" do
    strict = in_both_lanes(skipping: :statement) do
      author = ann.tap { |found| found.strict_loading!(mode: :n_plus_one_only) }
      [author.books.to_a.first.strict_loading?, author.portrait.strict_loading?]
    end
    expect(strict).to eq([true, false])
  end

  it "ignores an ordinary `scoping`, and obeys one for all queries" do
    names = in_both_lanes(skipping: :scope) do
      [nil, true].map { |all_queries| Bookshop::Author.where(name: "Bo").scoping(all_queries:) { book.author&.name } }
    end
    expect(names).to eq(["Ann", nil])
  end

  it "drops the default scope inside `unscoped`" do
    expect(in_both_lanes(skipping: :scope) { Bookshop::Review.unscoped { book.reviews.map(&:stars) } }).to eq([5, 1])
  end

  it "limits a class method to the association that it is called on" do
    expect(in_both_lanes(skipping: :scope) { Bookshop::Author.find(2).books.chapter_counts }).to eq([1])
  end

  it "obeys a default scope that is added after the first read" do
    titles = in_both_lanes(skipping: :scope) do
      before = book.chapters.map(&:title)
      Bookshop::Chapter.class_eval { default_scope { where(title: "Two") } }
      [before, book.chapters.map(&:title)]
    ensure
      Bookshop::Chapter.default_scopes = []
    end
    expect(titles).to eq([%w[One Two], ["Two"]])
  end

  it "calls a model's own `scope_for_association`" do
    with_method(Bookshop::Chapter.singleton_class, :scope_for_association, proc { |*scope| super(*scope).where(title: "Two") }) do
      expect(in_both_lanes(skipping: :scope) { book.chapters.pluck(:title) }).to eq(["Two"])
    end
  end

  it "asks a gem that turns the statement cache off" do
    with_method(ActiveRecord::Associations::HasManyAssociation, :skip_statement_cache?, proc { |_| Bookshop.ran(:asked) }) do
      expect(in_both_lanes(skipping: :scope) { book.chapters.to_a && Bookshop.bodies.dup }).to eq([:asked])
    end
  end

  it "marshals an association with Rails' state, and serves it once unlinked" do
    author = ann.tap { |found| found.books.load }
    expected = Roundhouse.stock { ann.tap { |found| found.books.load }.association(:books).marshal_dump.last.map(&:first) }
    expect(author.association(:books).marshal_dump.last.map(&:first)).to eq(expected)

    dump = Marshal.dump(author.association(:books))
    expect(dump).not_to include("Roundhouse")
    expect(Roundhouse.stock { [Marshal.load(dump).scope.ids, author.books.where(year: 1990).ids] }).to eq([[1, 2], [1]])
  end
end
