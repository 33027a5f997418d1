2.times do |number|
  ActsAsTenant.with_tenant(Shop.create!) do
    {"Tea" => "Thé", "Milk" => "Lait", "Salt" => "Sel"}.each do |english, french|
      item = Item.create!(code: "#{english} #{number}", name: english)
      Mobility.with_locale(:fr) { item.update!(name: french) }
    end
    Item.last.destroy
  end
end
