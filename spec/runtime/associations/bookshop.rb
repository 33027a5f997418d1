# frozen_string_literal: true

require "support/plain_app"

# Models with every kind of association, in a database of their own.
module Bookshop
  class << self
    attr_accessor :tenant

    # Each scope body and default scope that has run, in order.
    def bodies = @bodies ||= []

    def ran(name) = bodies << name

    def table_name_prefix = ""
  end

  class Record < ActiveRecord::Base
    self.abstract_class = true
    establish_connection adapter: "sqlite3", database: "#{PlainApp::SCRATCH}/bookshop.sqlite3"
  end

  {
    authors: "id integer primary key, name text, code text, mentor_id integer",
    books: "id integer primary key, type text, title text, author_id integer, author_code text, year integer",
    portraits: "id integer primary key, author_id integer",
    reviews: "id integer primary key, book_id integer, tenant integer, stars integer",
    chapters: "id integer primary key, book_id integer, title text",
    notes: "id integer primary key, subject_id integer, subject_type text, author_id text",
    genres: "id integer primary key, name text",
    books_genres: "book_id integer, genre_id integer",
    entries: "id integer primary key, item_id integer, item_type text",
    attachments: "id integer primary key, name text, record_id integer, record_type text, blob_id integer",
    blobs: "id integer primary key, filename text",
    shelves: "room integer, number integer, primary key (room, number)",
    copies: "id integer primary key, room integer, shelf_number integer, book_id integer"
  }.each { |table, columns| Record.with_connection { |connection| connection.execute("CREATE TABLE #{table} (#{columns})") } }

  module Titles
    def titles = pluck(:title)
  end

  class Author < Record
    belongs_to :mentor, class_name: "Author", optional: true
    has_one :portrait
    has_one :latest_book, -> { Bookshop.ran(:latest) && order(year: :desc) }, class_name: "Book"
    has_one :mentors_portrait, through: :mentor, source: :portrait
    has_many :pupils, class_name: "Author", foreign_key: :mentor_id, inverse_of: :mentor
    has_many :pupils_pupils, through: :pupils, source: :pupils
    has_many :books
    has_many :novels
    has_many :coded_books, class_name: "Book", primary_key: :code, foreign_key: :author_code
    has_many :recent_books, -> { Bookshop.ran(:recent) && where(year: Date.current.year..).order(:title) }, class_name: "Book"
    has_many :namesakes, ->(author) { where(title: author.name) }, class_name: "Book"
    has_many :titled_books, class_name: "Book", extend: Titles
    has_many :extended_books, -> { extending(Titles) }, class_name: "Book"
    has_many :no_books, -> { none }, class_name: "Book"
    has_many :unfiltered_books, -> {}, class_name: "Book"
    has_many :strict_books, class_name: "Book", strict_loading: true
    has_many :chapters, through: :books
    has_many :recent_chapters, -> { distinct }, through: :recent_books, source: :chapters
    has_many :split_chapters, through: :books, source: :chapters, disable_joins: true
    has_many :reviews, through: :books
    has_many :genres, through: :books
    has_many :notes, as: :subject
    has_many :book_notes, through: :books, source: :notes
    has_many :written_notes, class_name: "Note"
    has_many :noted_books, through: :written_notes, source: :subject, source_type: "Bookshop::Book"
    # As `has_one_attached` declares them. `has_rich_text` declares the first.
    has_one :photo_attachment, -> { where(name: "photo") }, class_name: "Attachment", as: :record, inverse_of: :record, strict_loading: false
    has_one :photo_blob, through: :photo_attachment, class_name: "Blob", source: :blob, strict_loading: false
  end

  class Book < Record
    belongs_to :author, optional: true
    belongs_to :coded_author, class_name: "Author", primary_key: :code, foreign_key: :author_code, optional: true
    has_many :chapters
    has_many :reviews
    has_many :all_reviews, -> { unscope(where: :tenant) }, class_name: "Review"
    has_many :notes, as: :subject, inverse_of: :subject
    has_many :copies
    has_and_belongs_to_many :genres
    has_one :entry, as: :item

    def self.chapter_counts = all.map { |book| book.author.books.count }
  end

  class Novel < Book
  end

  class Portrait < Record
    belongs_to :author
  end

  class Review < Record
    default_scope { Bookshop.ran(:tenant) && where(tenant: Bookshop.tenant || raise(KeyError, "no tenant")) }
    belongs_to :book
  end

  class Chapter < Record
    belongs_to :book
  end

  class Note < Record
    belongs_to :subject, polymorphic: true, optional: true
    belongs_to :early_subject, -> { where(id: ..1) }, polymorphic: true, foreign_key: :subject_id, foreign_type: :subject_type, optional: true
    belongs_to :author, optional: true
  end

  class Genre < Record
    def self.default_scope = Bookshop.ran(:genres) && order(:name)
  end

  class Entry < Record
    delegated_type :item, types: %w[Bookshop::Book Bookshop::Author]
  end

  class Attachment < Record
    belongs_to :record, polymorphic: true
    belongs_to :blob
  end

  class Blob < Record
  end

  class Shelf < Record
    has_many :copies, foreign_key: %i[room shelf_number]
    has_many :books, through: :copies
  end

  class Copy < Record
    belongs_to :shelf, foreign_key: %i[room shelf_number], optional: true
    belongs_to :book
  end

  {
    authors: [[1, "Ann", "a", nil], [2, "Bo", "b", 1], [3, "Cy", nil, 2]],
    books: [[1, nil, "Ann", 1, "a", 1990], [2, "Bookshop::Novel", "Zed", 1, "b", 2040], [3, nil, "Moss", 2, "b", 2050], [4, nil, "Anon", nil, nil, 2000]],
    portraits: [[1, 1], [2, 2]],
    reviews: [[1, 1, 1, 5], [2, 1, 2, 1], [3, 2, 1, 3]],
    chapters: [[1, 1, "One"], [2, 1, "Two"], [3, 2, "Three"], [4, 3, "Four"]],
    notes: [[1, 1, "Bookshop::Author", "2"], [2, 1, "Bookshop::Book", "1"], [3, 2, "Bookshop::Book", "1"], [4, nil, nil, nil]],
    genres: [[1, "Verse"], [2, "Crime"]],
    books_genres: [[1, 1], [1, 2], [2, 2]],
    entries: [[1, 2, "Bookshop::Book"], [2, 2, "Bookshop::Author"]],
    attachments: [[1, "photo", 1, "Bookshop::Author", 1], [2, "scan", 1, "Bookshop::Author", 2]],
    blobs: [[1, "ann.png"], [2, "scan.png"]],
    shelves: [[1, 1], [1, 2]],
    copies: [[1, 1, 1, 1], [2, 1, 2, 3], [3, 1, nil, 2]]
  }.each do |table, rows|
    Record.with_connection do |connection|
      rows.each { |row| connection.execute("INSERT INTO #{table} VALUES (#{row.map { |value| connection.quote(value) }.join(", ")})") }
    end
  end

  MODELS = [Author, Book, Portrait, Review, Chapter, Note, Entry, Attachment, Shelf, Copy].freeze
end
