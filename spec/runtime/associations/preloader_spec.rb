# frozen_string_literal: true

require_relative "bookshop_lanes"

RSpec.describe "Preloading" do
  include BookshopLanes

  def preload(records, associations, **) = records.tap { ActiveRecord::Associations::Preloader.new(records:, associations:, **).call }

  it "shares one parent among its owners, of whatever subclass" do
    authors = in_both_lanes(skipping: :loader_scope) do
      books = Bookshop::Book.order(:id).preload(:author).to_a
      [books.map { |book| book.author&.name }, books[0].author.equal?(books[1].author)]
    end
    expect(authors).to eq([["Ann", "Ann", "Bo", nil], true])
  end

  it "loads associations that cannot share a query without comparing their scopes" do
    in_both_lanes(skipping: :batch) { describe_loaded(Bookshop::Author.preload(:books).preload([:portrait, :notes]).to_a) }
    in_both_lanes(skipping: :batch) { describe_loaded(Bookshop::Author.preload(books: :chapters).to_a) }
  end

  it "loads two associations on one table apart, unless their scopes are the same" do
    in_both_lanes(skipping: :records) { describe_loaded(preload(Bookshop::Author.all.to_a, %i[books recent_books])) }
    in_both_lanes(skipping: :records) { describe_loaded(preload(Bookshop::Author.all.to_a, %i[books titled_books])) }
  end

  it "loads one direct association without a tree of branches, and again for a collection of partials" do
    %i[books portrait mentor latest_book recent_books notes coded_books no_books].each do |name|
      in_both_lanes(skipping: :tree) do
        authors = Bookshop::Author.includes(name).load
        describe_loaded(authors.to_a) + authors.preload_associations(authors) + describe_loaded(authors.to_a)
      end
    end
  end

  it "leaves the tree to Rails for mixed classes, and for associations that vary by owner" do
    {Bookshop::Book => %i[author], Bookshop::Note => %i[subject], Bookshop::Author => %i[namesakes chapters]}.each do |model, names|
      names.each { |name| expect(observe { model.preload(name).load }.calls).to include BookshopLanes::SLOW_WAY.fetch(:tree) }
    end
  end

  it "calls a gem's patch to the preloader" do
    calls = 0
    own = ActiveRecord::Associations::Preloader.instance_method(:call)
    allow_any_instance_of(ActiveRecord::Associations::Preloader).to receive(:call) { |preloader| (calls += 1) && own.bind_call(preloader) }
    expect([Bookshop::Author.preload(:books).first.books.loaded?, calls]).to eq [true, 1]
  end

  it "holds a query back for a nested association on the same table, as Rails does" do
    nested = [:notes, {books: [:genres, {chapters: {book: :notes}}], mentor: {novels: :notes}, written_notes: {subject: :portrait}}]
    in_both_lanes(skipping: :ancestry) { describe_loaded(preload(Bookshop::Author.all.to_a, nested)) }
  end

  it "tells an empty scope from one that names a type" do
    expect(in_both_lanes(skipping: []) { [Bookshop::Book.all, Bookshop::Book.limit(1), Bookshop::Novel.all, Bookshop::Novel.unscope(:where)].map(&:empty_scope?) })
      .to eq [true, false, true, false]
  end

  context "with odd scopes" do
    let(:writers) do
      stub_const("Bookshop::Writer", Class.new(Bookshop::Author.superclass)).tap do |model|
        model.table_name = Bookshop::Author.table_name
        books = {class_name: "Bookshop::Book", foreign_key: :author_id}
        model.has_many :books, **books
        model.has_many :far_books, -> { where(year: 2**70) }, **books
        model.has_many :own_books, ->(_) { Bookshop.ran(:own) && all }, **books
        model.has_many :noted_chapters, -> { Bookshop.ran(:through) && all }, through: :books, source: :chapters
      end
    end

    it "fails as Rails does for a value that its column cannot hold" do
      expect(in_both_lanes(skipping: []) { writers.preload(:far_books).to_a }).to include ActiveModel::RangeError
    end

    it "runs them in Rails' order" do
      expect(in_both_lanes(skipping: []) { preload([writers.first], %i[noted_chapters own_books]) && Bookshop.bodies.dup }).to include(:through, :own)
    end
  end

  it "sends one query for associations that can share it" do
    authors = Bookshop::Author.all.to_a
    expect(observe { preload(authors.each(&:reload), %i[books unfiltered_books]) }.sql.count { |name, _| name.include?("Book ") || name.include?("Book Load") }).to eq 1
  end

  it "deals a shared query's records to each association, with those that one has loaded" do
    in_both_lanes(skipping: %i[records owners]) do
      authors = Bookshop::Author.order(:id).to_a
      authors.first.unfiltered_books.load
      describe_loaded(preload(authors, %i[books unfiltered_books]))
    end
  end

  it "gathers a through association's records in the order of its scope" do
    in_both_lanes(skipping: %i[records owners]) do
      authors = Bookshop::Author.order(:id).to_a + [Bookshop::Author.find(1).tap { |author| author.chapters.load }]
      describe_loaded(preload(authors, %i[chapters genres recent_chapters mentors_portrait]))
    end
  end

  it "reuses a target that is loaded" do
    same = in_both_lanes(skipping: :loader_scope) do
      books = Bookshop::Book.where(author_id: 1).to_a
      books.first.author.equal?(preload(books, :author).last.author)
    end
    expect(same).to be(true)
  end

  it "matches keys of different types as strings" do
    expect(in_both_lanes(skipping: :loader_scope) { Bookshop::Note.order(:id).preload(:author).map { |note| note.author&.name } }).to eq(["Bo", "Ann", "Ann", nil])
  end

  it "fills a record that is listed twice once, and each copy of a row" do
    sizes = in_both_lanes(skipping: :loader_scope) do
      ann = Bookshop::Author.find(1)
      preload([ann, ann, Bookshop::Author.find(1)], :books).map { |author| author.books.size }
    end
    expect(sizes).to eq([2, 2, 2])
  end

  it "loads each type of a polymorphic parent, and only the children that it has" do
    loaded = in_both_lanes(skipping: :loader_scope) do
      Bookshop::Note.order(:id).preload(subject: :portrait).map { |note| [note.subject.class, note.subject&.association_cached?(:portrait)] }
    end
    expect(loaded).to eq([[Bookshop::Author, true], [Bookshop::Book, false], [Bookshop::Novel, false], [NilClass, nil]])
  end

  it "runs the default scope for each tenant" do
    stars = in_both_lanes(skipping: :loader_scope) do
      [1, 2].map { |tenant| (Bookshop.tenant = tenant) && Bookshop::Book.preload(:reviews).find(1).reviews.map(&:stars) }
    end
    expect(stars).to eq([[5], [1]])
  end

  it "keeps records that were built, and passes strict loading on" do
    built, strict = in_both_lanes(skipping: :loader_scope) do
      ann = Bookshop::Author.find(1).tap { |author| author.books.build }
      [preload([ann], :books).first.books.map(&:id), Bookshop::Author.strict_loading.preload(:books).first.books.first.strict_loading?]
    end
    expect([built, strict]).to eq([[1, 2, nil], true])
  end

  it "loads by a composite key" do
    expect(in_both_lanes(skipping: :loader_scope) { Bookshop::Copy.order(:id).preload(:shelf).map { |copy| copy.shelf&.id } }).to eq([[1, 1], [1, 2], nil])
  end

  it "raises for an association that the model lacks" do
    expect(in_both_lanes(skipping: []) { Bookshop::Author.preload(:sequels).to_a }.first).to be(ActiveRecord::AssociationNotFoundError)
  end
end
