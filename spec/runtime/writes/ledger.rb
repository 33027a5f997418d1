# frozen_string_literal: true

require "support/plain_app"

# Models with all that takes part in a write, in a database of their own. Each callback is noted, and may be told to fail.
module Ledger
  class Failure < StandardError; end

  class << self
    attr_accessor :trail, :fuse

    def table_name_prefix = "ledger_"

    def note(step)
      trail << step
      return unless (self.fuse -= 1).zero?

      (step.last.start_with?("before") && trail.size.even?) ? throw(:abort) : raise(Failure, step.inspect)
    end

    def connect(config)
      Record.establish_connection(config)
      Record.with_connection do |connection|
        connection.create_table(:ledger_accounts, force: true) do |t|
          t.string :type, :name, :code
          t.integer :entries_count, :lock_version, default: 0, null: false
          t.decimal :limit, precision: 8, scale: 2
          t.datetime :opened_at, precision: 3
          t.text :notes
          t.binary :seal
          t.timestamps
        end
        connection.create_table(:ledger_entries, force: true) do |t|
          t.integer :account_id, :amount, :state
          t.boolean :settled
          t.timestamps precision: 0
        end
        connection.create_table(:ledger_memos, force: true) do |t|
          t.string :title, :slug, :kind
          t.integer :account_id, :rank
          t.datetime :due_at
          t.timestamps
          t.index :slug, unique: true
        end
        connection.create_table(:ledger_secrets, force: true) { |t| t.integer :tenant, :value }
        connection.create_table(:ledger_cells, primary_key: %i[x y], force: true) { |t| t.integer :x, :y, :value }
      end
      [Account, Savings, Entry, Memo, Secret, Cell].each(&:reset_column_information)
      self.trail, self.fuse = [], -1
    end
  end

  class Record < ActiveRecord::Base
    self.abstract_class = true

    (%w[before after].product(%w[validation save create update destroy]).map { _1.join("_") } + %w[after_touch after_commit after_rollback]).each do |hook|
      public_send(hook) { Ledger.note([self.class.name, id, hook]) }
    end
  end

  class Account < Record
    has_many :entries, -> { order(:id) }, dependent: :destroy, inverse_of: :account
    accepts_nested_attributes_for :entries, allow_destroy: true
    alias_attribute :title, :name
    attr_readonly :code
    serialize :notes, coder: JSON
    validates :name, length: {maximum: 8}
  end

  class Savings < Account
    self.partial_inserts = true
  end

  class Entry < Record
    belongs_to :account, counter_cache: true, touch: true, optional: true
    validates :amount, numericality: {only_integer: true, other_than: 3}, allow_nil: true
    enum :state, {open: 0, closed: 1}, prefix: true
  end

  # With no lock column, and a validator of each kind.
  class Memo < Record
    belongs_to :account, optional: true
    attribute :scratch, :string
    attribute :kind, default: "plain"
    before_update { title << "!" if rank == 7 && title }

    validates :title, presence: true, on: :update
    validates :title, length: {maximum: 8}, format: {without: /\\/}, confirmation: true
    validates :slug, uniqueness: true, exclusion: {in: %w[new]}, allow_nil: true
    validates :kind, inclusion: {in: %w[plain rich]}, allow_blank: true, strict: true
    validates :rank, numericality: {in: 1..9}, comparison: {other_than: 5, message: "is taken"}, if: :rank?
    validates :scratch, absence: true, unless: :new_record?
    validates :terms, acceptance: true
    validates :account, associated: true
  end

  class Secret < Record
    default_scope(all_queries: true) { where(tenant: 1) }
  end

  class Cell < Record
  end

  MODELS = [Account, Entry, Memo, Secret, Cell].freeze
end
