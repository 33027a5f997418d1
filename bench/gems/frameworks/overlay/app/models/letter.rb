class Letter < ApplicationRecord
  has_many_attached :files
  has_rich_text :content

  after_create_commit { broadcast_append_to "letters" }
end
