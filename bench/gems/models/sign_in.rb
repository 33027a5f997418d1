submit_form "/shops/1/items", "item[code]" => "Rice", "item[name]" => "Rice"
submit_form "/shops/1/items", "item[code]" => ""
submit_form "/shops/1/items/tea-0", "item[code]" => "Green tea"
submit_form "/shops/2/items/milk-1", "confirmed" => "1"
