class CreateUsers < ActiveRecord::Migration[8.1]
  def change
    create_table :users do |t|
      t.string :email, :encrypted_password, :current_sign_in_ip, :last_sign_in_ip
      t.datetime :remember_created_at, :current_sign_in_at, :last_sign_in_at
      t.integer :sign_in_count, default: 0
      t.timestamps
    end
    add_reference :articles, :user
  end
end
