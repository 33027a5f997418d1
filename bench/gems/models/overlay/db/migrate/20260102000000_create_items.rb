class CreateItems < ActiveRecord::Migration[8.1]
  def change
    create_table :shops
    create_table :items do |t|
      t.references :shop
      t.string :code, :slug
      t.datetime :deleted_at
      t.timestamps
    end
  end
end
