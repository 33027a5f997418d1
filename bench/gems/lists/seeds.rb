30.times { |number| Article.create!(title: "Note #{number}", body: "The body of note #{number}.") }
