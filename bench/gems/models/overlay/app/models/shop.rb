class Shop < ApplicationRecord
  has_many :items
end
