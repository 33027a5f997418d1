module ShelfHelper
  def shelf_mark(title) = tag.b(title)
end
