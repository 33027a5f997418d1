class CreateLetters < ActiveRecord::Migration[8.1]
  def change
    create_table(:letters, &:timestamps)
  end
end
