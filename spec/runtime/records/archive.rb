# frozen_string_literal: true

require "support/plain_app"

# Models with every kind of attribute, in a database of their own.
module Archive
  def self.table_name_prefix = "archive_"

  class Record < ActiveRecord::Base
    self.abstract_class = true
  end

  # Reports `:string`, as an encrypted type does.
  class Reversed < ActiveRecord::Type::String
    def deserialize(value) = super&.reverse

    def serialize(value) = super&.reverse
  end

  class Item < Record
    enum :state, {draft: 0, filed: 1}
    alias_attribute :heading, :title
    serialize :notes, coder: JSON
    store :settings, accessors: [:colour], coder: JSON
    encrypts :secret, key_provider: ActiveRecord::Encryption::KeyProvider.new(ActiveRecord::Encryption::Key.new("k" * 32))
    attribute :code, Reversed.new
    attribute :remark, :string, default: "none"
  end

  class Letter < Item
    attribute :postage, :integer
  end

  class Postcard < Letter
  end

  class Map < Item
  end

  # No inheritance, and only types that Marshal can write.
  class Shelf < Record
    has_many :items
  end

  MODELS = [Item, Letter, Postcard, Map, Shelf].freeze
  STORED_AT = Time.utc(2024, 5, 6, 7, 8, 9, 123_456)

  def self.open(config)
    Record.establish_connection(config)
    create_tables(Record.lease_connection)
    MODELS.each(&:reset_column_information)
    stamps = {created_at: STORED_AT, updated_at: STORED_AT}
    Shelf.create!(id: 1, label: "Top", **stamps)
    Shelf.create!(id: 2, label: "Bottom", **stamps)
    common = {shelf_id: 1, pages: 0, lent: false, price: "1.005", opens_at: "09:30", **stamps}
    Item.create!(id: 1, title: "Café", state: :filed, notes: {"a" => [1]}, colour: "red", secret: "hidden", code: "abc", **common)
    Letter.create!(id: 2, title: "", **common, pages: 2, lent: true)
    Postcard.create!(id: 3, title: "x" * 700, **common, lent: nil)
    Map.create!(id: 4, **common)
    Letter.create!(id: 5, title: "Again", **common)
  end

  def self.create_tables(connection)
    connection.create_table(:archive_shelves, force: true) do |t|
      t.string :label
      t.timestamps
    end
    connection.create_table(:archive_items, force: true) do |t|
      t.string :type, :code
      t.text :title, :notes, :settings, :secret
      t.integer :shelf_id, :pages, :state
      t.boolean :lent
      t.decimal :price, precision: 8, scale: 2
      t.time :opens_at
      t.timestamps
    end
  end
end
