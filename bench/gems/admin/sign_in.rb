submit_form "/admin/articles/new", "article[title]" => "", "article[body]" => "<short>"
submit_form "/admin/articles/1/edit", "article[title]" => "Renamed & saved"
