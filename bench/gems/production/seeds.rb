users = Array.new(32) { |number| User.create!(email: "user#{number}@example.com", password: "benchmark") }
Article.first.update!(user_id: users.first.id)
