# frozen_string_literal: true

require "support/plain_app"

# Models with the awkward features, in a database of their own.
module Library
  class Record < ActiveRecord::Base
    self.abstract_class = true
  end

  def self.table_name_prefix = "library_"

  class Author < Record
    has_many :books, -> { order(:id) }
    has_many :reviews, through: :books
    alias_attribute :called, :name
    normalizes :email, with: ->(email) { email.strip.downcase.presence }
  end

  class Book < Record
    belongs_to :author, optional: true
    has_many :reviews
    enum :status, {draft: 0, published: 1, withdrawn: 2}
    alias_attribute :heading, :title
    serialize :notes, coder: JSON

    scope :long, -> { where(pages: 300..) }
    scope :titled, ->(title) { where(title:) if title }
    scope :newest, -> { long.order(printed_at: :desc) }

    def self.in_print = where(in_print: true)
  end

  class Novel < Book
  end

  class Review < Record
    cattr_accessor :tenant, default: 1

    belongs_to :book
    self.ignored_columns = %w[legacy]
    default_scope { where(tenant_id: Review.tenant || raise("no tenant")) }
  end

  MODELS = [Author, Book, Novel, Review].freeze
  IN_MEMORY = {adapter: "sqlite3", database: ":memory:"}.freeze

  def self.connect(config)
    return if @config == config

    Record.establish_connection(@config = config)
    Record.with_connection { |connection| create_tables(connection) }
    MODELS.each(&:reset_column_information)
    seed
  end

  def self.create_tables(connection)
    connection.create_table(:library_authors, force: true) { |t| t.string :name, :email }
    connection.create_table(:library_books, force: true) do |t|
      t.string :type, :title
      t.integer :author_id, :pages, :status
      t.decimal :price, precision: 8, scale: 2
      t.boolean :in_print
      t.datetime :printed_at
      t.text :notes
    end
    connection.create_table(:library_reviews, force: true) { |t| t.integer :book_id, :tenant_id, :stars, :legacy }
  end

  def self.seed
    ["Ann", "Bo", "Cé"].each { |name| Author.create!(name:, email: "#{name}@example.org") }
    8.times do |n|
      book = (n.even? ? Book : Novel).create!(title: ["a", "b", "o'c", nil][n % 4], author_id: [1, 2, nil][n % 3], pages: n * 100, status: n % 3,
        price: n * 1.25, in_print: n < 5, printed_at: Time.utc(2020, 1, n + 1), notes: ({"n" => n} if n < 2))
      Review.create!(book:, tenant_id: 1 + (n % 2), stars: n % 5)
    end
  end
end
