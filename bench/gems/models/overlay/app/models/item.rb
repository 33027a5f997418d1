class Item < ApplicationRecord
  extend FriendlyId
  extend Mobility

  acts_as_paranoid
  acts_as_tenant :shop
  friendly_id :code, use: :slugged
  has_paper_trail
  translates :name, type: :string

  validates :code, presence: true
end
