# frozen_string_literal: true

request "Create" do
  submit_form "/articles/new", "article[title]" => "Article {n}", "article[body]" => "A body that is long enough."
end

request "Update" do
  submit_form "/articles/1/edit", "article[title]" => "Title {n}"
end

request "Refused" do
  submit_form "/articles/new", "article[title]" => "Article {n}", "article[body]" => "Short"
end

job "create! in a job" do |n|
  Article.create!(title: "Article #{n}", body: "A body that is long enough.")
end
