get "/wp-admin"
get "/account"
submit_form "/users/sign_in", "user[email]" => "user0@example.com", "user[password]" => "benchmark"
submit_form "/account", "note" => "<hello>"
