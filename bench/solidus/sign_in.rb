submit_form "/admin/login", "spree_user[email]" => "admin@example.com", "spree_user[password]" => "benchmark"
headers["Authorization"] = "Bearer benchmark"
